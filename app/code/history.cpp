#include "app/code/history.h"

#include "app/system/threadpool.h"
#include "models/diff/diffparser.h"

#include <QFile>

namespace proofdeck {

namespace {

/// Each is tried only if the one before was not enough. The last is all of the history.
constexpr std::array deeperHistories{64, 2048, 0};

/// The clone has the commit without its parents, so that it seems to have made all of its files.
Task<bool> isCutOffAt(Clone clone, QString commit)
{
    QFile shallow(clone.folder + "/shallow"_L1);
    if (!shallow.open(QIODevice::ReadOnly) || !shallow.readAll().contains(commit.toLatin1()))
        co_return false;
    // The first commit of all is listed there too.
    const auto stored = co_await clone.git().run({u"cat-file"_s, u"commit"_s, commit});
    if (!stored)
        co_return failure(stored);
    co_return stored->split('\n').value(1).startsWith("parent ");
}

/// To git a depth is absolute, so one that the clone already has would cut its history short.
Task<Clone> withHistory(CodeStore code, Clone clone, QString commit, int depth)
{
    if (depth > 0) {
        const auto count = co_await clone.git().line(
            {u"rev-list"_s, u"--count"_s, u"--first-parent"_s, u"--max-count=%1"_s.arg(depth), commit, u"--"_s});
        if (!count)
            co_return failure(count);
        if (count->toInt() == depth)
            co_return clone;
    }
    co_return co_await code.fetch(clone.lifetime, commit, depth);
}

Task<Commit> readCommit(Clone clone, QString id)
{
    const auto printed =
        co_await clone.git().run({u"rev-list"_s, u"--max-count=1"_s, u"--no-commit-header"_s, u"--encoding=UTF-8"_s,
                                  u"--format=%H%n%P%n%an%n%aI%n%B"_s, id, u"--"_s});
    if (!printed)
        co_return failure(printed);
    const QStringList lines = decodeText(*printed).split(u'\n');
    co_return Commit{.id = lines.value(0),
                     .message = lines.mid(4).join(u'\n').trimmed(),
                     .author = {lines.value(2)},
                     .created = QDateTime::fromString(lines.value(3), Qt::ISODate),
                     .parents = lines.value(1).split(u' ', Qt::SkipEmptyParts)};
}

/// Where a line stood in the commit that made it.
struct Origin
{
    QString commit;
    QString path;
    int line = 0;
    /// What the file was called before. May be empty.
    QString formerPath;
};

Task<Origin> originOf(Clone clone, QString commit, QString path, int line)
{
    // The user's own list of commits to ignore names a file in a checkout, which this is not.
    const auto printed = co_await clone.git()
                             .withSetting(u"core.quotePath"_s, u"false"_s)
                             .run({u"blame"_s, u"--porcelain"_s, u"--no-textconv"_s, u"--no-ignore-revs-file"_s,
                                   u"-L%1,%1"_s.arg(line), commit, u"--"_s, path});
    if (!printed)
        co_return failure(printed);
    const QStringList lines = QString::fromUtf8(*printed).split(u'\n');
    const QString named = lines.filter(QRegularExpression(uR"(\Afilename )"_s)).value(0).section(u' ', 1);
    // Git quotes a name with odd characters, and such a file is taken to have kept its name.
    const QString former = lines.filter(QRegularExpression(uR"(\Aprevious )"_s)).value(0).section(u' ', 2);
    co_return Origin{lines.first().section(u' ', 0, 0), named.startsWith(u'"') ? path : named,
                     lines.first().section(u' ', 1, 1).toInt(), former};
}

Task<QString> completeId(CodeStore code, LifetimePtr lifetime, QString start, QString head)
{
    auto clone = co_await code.open(lifetime, {head});
    for (size_t attempt = 0; clone; ++attempt) {
        const auto id = co_await clone->git().allowingStatus1().line(
            {u"rev-parse"_s, u"--verify"_s, u"--quiet"_s, start + "^{commit}"_L1});
        if (!id || !id->isEmpty())
            co_return id;
        // A word that only looks like an id is not worth all of a repository's history.
        if (deeperHistories[attempt] == 0)
            co_return failure(Error::Kind::NotFound,
                              Tr::tr("No commit in the recent history of this change starts with %1.").arg(start));
        clone = co_await withHistory(code, *clone, head, deeperHistories[attempt]);
    }
    co_return failure(clone);
}

Result<Diff> parseCommitDiff(const QByteArray &patch)
{
    DiffParser parser;
    parser.feed(patch);
    if (const auto parsed = parser.finish(); !parsed)
        return failure(parsed);
    return Diff(parser.takeFiles());
}

/// The clone must have the commit's parents. Without `paths`, all of its change.
Task<CommitChange> readChange(Clone clone, QString id, QStringList paths)
{
    const auto commit = co_await readCommit(clone, id);
    if (!commit)
        co_return failure(commit);
    QStringList arguments{u"diff-tree"_s, u"--patch"_s, u"--find-renames"_s, u"--root"_s, u"--no-commit-id"_s};
    arguments << commit->parents.mid(0, 1) << id << u"--"_s;
    paths.removeAll(QString());
    arguments << paths;
    const auto patch = co_await clone.git().run(arguments);
    if (!patch)
        co_return failure(patch);
    const auto diff = co_await runOnThreadPool(clone.lifetime, std::bind_front(parseCommitDiff, *patch));
    if (!diff)
        co_return failure(diff);
    if (!*diff)
        co_return failure(*diff);
    co_return CommitChange{*commit, **diff, paths.isEmpty()};
}

} // namespace

Task<CommitChange> blameLine(CodeStore code, LifetimePtr lifetime, QString commit, QString path, int line)
{
    auto clone = co_await code.open(lifetime, {commit});
    for (size_t attempt = 0; clone; ++attempt) {
        const auto origin = co_await originOf(*clone, commit, path, line);
        if (!origin)
            co_return failure(origin);
        const auto isCutOff = co_await isCutOffAt(*clone, origin->commit);
        if (!isCutOff)
            co_return failure(isCutOff);
        if (!*isCutOff) {
            auto change = co_await readChange(*clone, origin->commit, {origin->path, origin->formerPath});
            if (change)
                change->line = origin->line;
            co_return change;
        }
        if (attempt == deeperHistories.size())
            co_return failure(Error::Kind::NotFound,
                              Tr::tr("The server's own history ends before this line was written."));
        clone = co_await withHistory(code, *clone, commit, deeperHistories[attempt]);
    }
    co_return failure(clone);
}

Task<CommitChange> readCommitChange(CodeStore code, LifetimePtr lifetime, QString id, QString head)
{
    static const QRegularExpression digits(uR"(\A[0-9a-f]{4,64}\z)"_s);
    if (!id.contains(digits))
        co_return failure(Error::Kind::BadInput, Tr::tr("“%1” is not the id of a commit.").arg(id));
    Result<QString> full = id;
    if (id.size() != head.size())
        full = co_await completeId(code, lifetime, id, head);
    if (!full)
        co_return failure(full);

    auto clone = co_await code.open(lifetime, {head});
    if (!clone)
        co_return failure(clone);
    const auto isThere =
        co_await clone->git().test({u"rev-parse"_s, u"--verify"_s, u"--quiet"_s, *full + "^{commit}"_L1});
    if (!isThere)
        co_return failure(isThere);
    const auto isCutOff = co_await isCutOffAt(*clone, *full);
    if (!isCutOff)
        co_return failure(isCutOff);
    if (!*isThere || *isCutOff)
        clone = co_await code.fetch(lifetime, *full, 2);
    if (!clone)
        co_return failure(clone);

    co_return co_await readChange(*clone, *full, {});
}

} // namespace proofdeck
