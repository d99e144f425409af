#include "app/review/load/threadchanges.h"

#include "app/review/load/compare.h"
#include "app/review/load/seenversions.h"
#include "app/system/threadpool.h"
#include "models/diff/placement.h"
#include "models/diff/versions.h"

#include <map>

namespace proofdeck {

namespace {

using OptionalFile = std::optional<QByteArray>;

/// The threads that were begun on one file of one head.
struct ThreadGroup
{
    Services services;
    FileStore files;
    SnapshotPtr snapshot;
    QString head;
    QList<Thread> threads;
};

Task<OptionalFile> readIfThere(FileStore files, QString commit, QString path)
{
    if (commit.isEmpty() || !isRepositoryPath(path))
        co_return OptionalFile();
    const auto content = co_await files.read(commit, path);
    if (!content && content.error().kind != Error::Kind::NotFound)
        co_return failure(content);
    co_return content ? OptionalFile(*content) : OptionalFile();
}

/// Empty if nothing tells. An anchor on the old side, and one that the forge has traced, names another commit.
QString headOfThread(const ReviewSnapshot &snapshot, const Thread &thread)
{
    const QList<InlineComment> &comments = snapshot.discussion.inlineComments;
    const auto onLine =
        std::ranges::find(comments, thread.id(), [](const InlineComment &one) { return one.comment.id; });
    const bool isOld = thread.anchor.range.side == Side::Old;
    if (!isOld && (onLine == comments.end() || !onLine->isTraced))
        return thread.anchor.commit;
    const Comment &first = thread.comments.first();
    for (const Review &review : snapshot.discussion.reviews) {
        if ((review.id == first.reviewId || review.summary.id == first.partOf) && !review.head.isEmpty())
            return review.head;
    }
    return isOld ? QString() : thread.anchor.commit;
}

/// Nothing but the author's own commits lies between that head and the snapshot's.
bool hasOnlyGrownSince(const ReviewSnapshot &snapshot, const QString &head)
{
    const auto then = std::ranges::find(snapshot.commits, head, &Commit::id);
    return then != snapshot.commits.end()
        && std::ranges::all_of(snapshot.commits, [](const Commit &commit) { return commit.parents.size() == 1; });
}

Task<std::pair<QString, QString>> mergeBasesSince(Services services, SnapshotPtr snapshot, QString head)
{
    const QString now = snapshot->topic.revision().mergeBase;
    if (snapshot->local) {
        const QList<Round> &rounds = snapshot->local->rounds;
        const auto round = std::ranges::find(rounds, head, [](const Round &one) { return one.revision.head; });
        co_return std::pair(round == rounds.end() ? now : round->revision.mergeBase, now);
    }
    if (hasOnlyGrownSince(*snapshot, head))
        co_return std::pair(now, now);
    const auto seen = seenVersions(services, snapshot->id());
    if (!seen)
        co_return failure(seen);
    const QList<Version> known = knownVersions(*snapshot, *seen);
    const auto then = std::ranges::find(known, head, &Version::head);
    const Version version = then == known.end() ? Version{head, {}, {snapshot->topic.pull->baseBranch}} : *then;
    co_return co_await findMergeBases(services, snapshot->topic, scopeBetween(version, versionOf(*snapshot)));
}

/// With the path that the file has now.
Task<std::pair<FileHistory, QString>> readFileHistory(ThreadGroup group)
{
    const Thread first = group.threads.first();
    const Revision revision = group.snapshot->topic.revision();
    const auto then = co_await readIfThere(group.files, group.head, first.anchor.range.path);
    if (!then)
        co_return failure(then);
    QString path = first.placement.range.path;
    auto now = co_await readIfThere(group.files, revision.head, path);
    if (const auto renamed =
            now && !*now && *then ? possibleRenamings(group.snapshot->diff, **then, {}) : QList<FilePtr>();
        !renamed.isEmpty()) {
        path = renamed.first()->path;
        now = co_await readIfThere(group.files, revision.head, path);
    }
    if (!now)
        co_return failure(now);

    FileHistory history{.then = then->value_or(QByteArray()), .now = *now};
    const bool isOld = first.anchor.range.side == Side::Old;
    if (!*then && !isOld)
        co_return failure(Error::Kind::NotFound,
                          Tr::tr("The commit that this was written on, %1, is gone.").arg(shortCommit(group.head)));
    if (*then == *now && !isOld)
        co_return std::pair(history, path);

    const auto bases = co_await mergeBasesSince(group.services, group.snapshot, group.head);
    if (!bases)
        co_return failure(bases);
    if (bases->first == bases->second && !isOld)
        co_return std::pair(history, path);
    const FilePtr changed = group.snapshot->diff.find(path, Side::New);
    const QString basePath = changed ? changed->oldPath : path;
    auto baseThen = co_await readIfThere(group.files, bases->first, basePath);
    if (baseThen && !*baseThen)
        baseThen = co_await readIfThere(group.files, bases->first, first.anchor.range.path);
    const auto baseNow = co_await readIfThere(group.files, bases->second, basePath);
    if (!baseThen || !baseNow)
        co_return failure(baseThen ? baseNow : baseThen);
    history.baseThen = baseThen->value_or(QByteArray());
    history.baseNow = baseNow->value_or(QByteArray());
    co_return std::pair(history, path);
}

/// Where a thread's lines were on the group's head. Absent if they cannot be found there.
std::optional<LineRange> findWritten(const Thread &thread, const LineTracker &tracker)
{
    LineRange range = thread.anchor.range;
    if (range.isWholeFile())
        return range;
    const auto last = tracker.follow(thread.anchor);
    if (!last)
        return std::nullopt;
    range.first += *last - range.last;
    range.last = *last;
    return commentedRange(thread, range);
}

/// `anchored` has the file in each commit that an anchor counts in.
QHash<qint64, AuthorChange> compareThreads(const QList<Thread> &threads, const FileHistory &history,
                                           const QHash<QString, OptionalFile> &anchored, const LineAnchor &now)
{
    const AuthorChanges changes(history);
    const QByteArray &content = threads.first().anchor.range.side == Side::Old ? history.baseThen : history.then;
    std::map<QString, LineTracker> trackers;
    QHash<qint64, AuthorChange> found;
    for (const Thread &thread : threads) {
        const QString &commit = thread.anchor.commit;
        const LineTracker &tracker =
            trackers.try_emplace(commit, anchored.value(commit, content), content).first->second;
        if (const auto written = findWritten(thread, tracker))
            found.insert(thread.id(), changes.at(thread, *written, now));
    }
    return found;
}

Task<QHash<qint64, AuthorChange>> compareGroup(ThreadGroup group)
{
    const auto read = co_await readFileHistory(group);
    if (!read)
        co_return failure(read);
    QHash<QString, OptionalFile> anchored;
    for (const Thread &thread : std::as_const(group.threads)) {
        const LineAnchor &anchor = thread.anchor;
        if (anchor.commit == group.head || anchor.range.side == Side::Old)
            continue;
        const auto content = co_await readIfThere(group.files, anchor.commit, anchor.range.path);
        if (!content)
            co_return failure(content);
        anchored.insert(anchor.commit, *content);
    }
    const LineAnchor now{group.snapshot->topic.revision().head, {read->second}};
    co_return co_await runOnThreadPool(group.services.network,
                                       std::bind_front(compareThreads, group.threads, read->first, anchored, now));
}

} // namespace

QCoro::Task<QHash<qint64, AuthorChange>> loadAuthorChanges(Services services, std::optional<FileStore> files,
                                                           SnapshotPtr snapshot)
{
    const QString head = snapshot->topic.revision().head;
    QHash<qint64, AuthorChange> changes;
    std::map<std::tuple<QString, QString, QString, Side>, QList<Thread>> groups;
    for (const Thread &thread : snapshot->threads) {
        AuthorChange &change = changes[thread.id()] = changeByPlacement(thread, head);
        const QString then = headOfThread(*snapshot, thread);
        const bool isCurrent = then == head && !thread.placement.isOutdated();
        if (!files || isCurrent || (then == snapshot->newerHead && !then.isEmpty()))
            continue;
        change.problem = Tr::tr("The server does not say which lines this was written on.");
        if (!then.isEmpty())
            groups[{then, thread.anchor.range.path, thread.placement.range.path, thread.anchor.range.side}].append(
                thread);
    }

    for (const auto &[key, threads] : groups) {
        const ThreadGroup group{services, *files, snapshot, std::get<0>(key), threads};
        const auto compared = co_await compareGroup(group);
        if (compared)
            changes.insert(*compared);
        for (const Thread &thread : compared ? QList<Thread>() : threads)
            changes[thread.id()].problem = compared.error().message;
    }
    co_return changes;
}

} // namespace proofdeck
