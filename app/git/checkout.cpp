#include "app/git/checkout.h"

#include "app/git/giterrors.h"
#include "app/git/gitfiles.h"
#include "app/system/systemprograms.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace proofdeck {

namespace {

/// A partial clone would fetch what it lacks, with the programs and the addresses of its own settings.
Git readingGit(const LifetimePtr &lifetime, const CheckoutLocation &location)
{
    return Git(lifetime, location.gitFolder).with(u"GIT_ALLOW_PROTOCOL"_s, u"none"_s);
}

/// The lines that git prints. Status 1 gives none.
Result<QStringList> askGitIn(const QString &folder, const QStringList &arguments)
{
    constexpr int patienceMs = 10'000;
    QProcessEnvironment environment = cleanEnvironment(QProcessEnvironment::systemEnvironment());
    environment.insert(u"LC_ALL"_s, u"C"_s);
    const auto program = locateSystemProgram(SystemProgram::Git);
    if (!program)
        return failure(program);

    QProcess git;
    git.setProcessEnvironment(environment);
    git.start(*program, QStringList{u"-C"_s, folder} + arguments, QIODevice::ReadOnly);
    if (!git.waitForFinished(patienceMs))
        return failure(Error::Kind::TimedOut, Tr::tr("Git cannot read %1: %2.").arg(folder, git.errorString()));
    if (git.exitCode() > 1)
        return gitFailure(arguments.first(), decodeText(git.readAllStandardError()));
    return QFile::decodeName(git.readAllStandardOutput()).split(u'\n', Qt::SkipEmptyParts);
}

/// None if git has not written that file.
QStringList linesOfGitFile(const QString &path)
{
    return QString::fromUtf8(readGitFile(path)).split(u'\n', Qt::SkipEmptyParts);
}

QMap<QString, QString> parseGitSettings(const QByteArray &listed)
{
    QMap<QString, QString> settings;
    const QStringList fields = QString::fromUtf8(listed).split(QChar(0));
    for (qsizetype at = 0; at + 1 < fields.size(); at += 2) {
        const QString &entry = fields[at + 1];
        // That scope holds what `Git` sets itself.
        if (fields[at] != "command"_L1)
            settings.insert(entry.section(u'\n', 0, 0), entry.contains(u'\n') ? entry.section(u'\n', 1) : u"true"_s);
    }
    return settings;
}

struct BaseBranch
{
    QString name;
    QString tip;
};

Task<BaseBranch> findUsualBase(Git git)
{
    const QStringList candidates{u"refs/remotes/origin/HEAD"_s, u"refs/remotes/*/HEAD"_s,
                                 u"refs/remotes/origin/main"_s, u"refs/remotes/origin/master"_s,
                                 u"refs/heads/main"_s,          u"refs/heads/master"_s};
    const auto listed =
        co_await git.run(QStringList{u"for-each-ref"_s, u"--format=%(refname) %(objectname) %(symref)"_s} + candidates);
    if (!listed)
        co_return failure(listed);

    const QStringList refs = QString::fromUtf8(*listed).split(u'\n', Qt::SkipEmptyParts);
    for (const QString &candidate : candidates) {
        const QRegularExpression pattern(QRegularExpression::wildcardToRegularExpression(candidate));
        for (const QString &ref : refs) {
            const QStringList fields = ref.split(u' ', Qt::SkipEmptyParts);
            if (fields.first().contains(pattern))
                co_return BaseBranch{fields.value(2, fields.first()).section(u'/', 2), fields.value(1)};
        }
    }
    co_return BaseBranch();
}

/// Empty if there is none of that name.
Task<QString> commitNamed(const Git &git, const QString &name)
{
    return git.allowingStatus1().line(
        {u"rev-parse"_s, u"--quiet"_s, u"--verify"_s, u"--end-of-options"_s, name + "^{commit}"_L1});
}

Task<BaseBranch> findChosenBase(Git git, QString name, QString folder)
{
    const auto tip = co_await commitNamed(git, name);
    if (!tip)
        co_return failure(tip);
    if (!isCommitId(*tip))
        co_return failure(Error::Kind::BadInput, Tr::tr("%1 has no branch or commit “%2”.").arg(folder, name),
                          Tr::tr("Choose another base."));
    co_return BaseBranch{name, *tip};
}

} // namespace

QString CheckoutState::remoteAddress() const
{
    for (const auto &[name, value] : settings.asKeyValueRange()) {
        if (name.startsWith("remote."_L1) && name.endsWith(".url"_L1))
            return settings.value(u"remote.origin.url"_s, value);
    }
    return {};
}

Result<CheckoutLocation> locateCheckout(const QString &path)
{
    const QString folder = QFileInfo(path).absoluteFilePath();
    if (!QFileInfo(folder).isDir())
        return failure(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(folder));
    const auto lines = askGitIn(folder,
                                {u"rev-parse"_s, u"--path-format=absolute"_s, u"--show-toplevel"_s, u"--git-dir"_s,
                                 u"--git-common-dir"_s, u"--show-object-format"_s});
    static const QRegularExpression outside(u"not a git repository \\(|must be run in a work tree"_s);
    if (!lines && lines.error().message.contains(outside))
        return failure(Error::Kind::BadInput, Tr::tr("%1 is not in a git checkout.").arg(QDir::cleanPath(folder)),
                       Tr::tr("Open a folder whose files git manages, or run “git init” in this one."));
    if (!lines)
        return failure(lines);
    if (lines->size() != 4)
        return failure(Error::Kind::BadInput, Tr::tr("The path of %1 holds a line break.").arg(folder));

    auto ref = askGitIn(folder, {u"symbolic-ref"_s, u"--quiet"_s, u"HEAD"_s});
    if (!ref)
        return failure(ref);
    for (const QString &rebase : {u"/rebase-merge"_s, u"/rebase-apply"_s})
        *ref += linesOfGitFile(lines->at(1) + rebase + "/head-name"_L1);
    return CheckoutLocation{lines->at(0), lines->at(1), lines->at(2), lines->at(3), ref->value(0).section(u'/', 2)};
}

Task<CheckoutState> readCheckoutState(LifetimePtr lifetime, CheckoutLocation location, QString base)
{
    const Git git = readingGit(lifetime, location);
    auto readingSettings = git.run({u"config"_s, u"--list"_s, u"--show-scope"_s, u"-z"_s});
    auto readingHead = commitNamed(git, u"HEAD"_s);
    auto findingBase = base.isEmpty() ? findUsualBase(git) : findChosenBase(git, base, location.folder);
    const auto settings = co_await readingSettings;
    const auto head = co_await readingHead;
    const auto found = co_await findingBase;
    if (!settings)
        co_return failure(settings);
    if (!head)
        co_return failure(head);
    if (!found)
        co_return failure(found);

    QStringList mergeHeads = linesOfGitFile(location.gitFolder + "/MERGE_HEAD"_L1);
    mergeHeads.removeIf([](const QString &line) { return !isCommitId(line); });
    co_return CheckoutState{location, *head, mergeHeads, found->name, found->tip, parseGitSettings(*settings)};
}

} // namespace proofdeck
