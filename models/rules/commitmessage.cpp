#include "models/rules/commitmessage.h"

#include "models/diff/patchfile.h"
#include "models/rules/seedtext.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

const QRegularExpression &subjectLine()
{
    static const QRegularExpression line(uR"(^[ \t]*[*`]{0,2}COMMIT_SUBJECT[*`]{0,2}:[*`]{0,2}(?<subject>.*)$)"_s,
                                         QRegularExpression::MultilineOption);
    return line;
}

} // namespace

QString readCommitSubject(const QStringList &messages)
{
    QString subject;
    for (const QRegularExpressionMatch &match : subjectLine().globalMatch(messages.join(u'\n')))
        subject = match.captured(u"subject");
    return withoutTerminalCodes(subject).simplified();
}

QString withoutCommitSubject(QString message)
{
    return message.remove(subjectLine());
}

QString summaryOfPatch(const QByteArray &patch)
{
    const Diff diff = parsePatch(patch).value_or(Diff());
    const QList<FilePtr> &files = diff.files();
    if (files.isEmpty())
        return u"Update files"_s;
    const auto areAll = [&](FileStatus status) {
        return std::ranges::all_of(files, [&](const FilePtr &file) { return file->status == status; });
    };
    const auto nameOf = [](const FilePtr &file) { return file->path.section(u'/', -1).simplified(); };
    const QString first = (areAll(FileStatus::Added)         ? "Add "_L1
                               : areAll(FileStatus::Deleted) ? "Remove "_L1
                                                             : "Update "_L1)
        + nameOf(files.first());
    if (files.size() <= 2)
        return first + (files.size() == 2 ? " and "_L1 + nameOf(files.last()) : QString());
    return first + u" and %1 other files"_s.arg(files.size() - 1);
}

QString commitMessage(const Run &run, const QString &form, const QString &summary)
{
    constexpr qsizetype longestSummary = 100;
    const QString number = QString::number(run.ref.number);
    QString subject = QString(form).replace("{repo}"_L1, run.ref.repo.name).replace("{number}"_L1, number);
    // An agent that knows the repository's custom may have kept to it already.
    const QString prefix = subject.section("{summary}"_L1, 0, 0);
    subject.replace("{summary}"_L1,
                    cutAtCharacter(summary.sliced(summary.startsWith(prefix) ? prefix.size() : 0), longestSummary));
    return u"%1\n\nMade by the agent %2 for %3: %4\n"_s.arg(subject, run.agent, run.task.kind->commitOccasion(run),
                                                            run.requestUrl.toString(QUrl::FullyEncoded));
}

} // namespace proofdeck
