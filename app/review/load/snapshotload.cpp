#include "app/review/load/snapshotload.h"

#include "app/review/load/forgereader.h"
#include "app/review/place.h"
#include "models/diff/placement.h"
#include "models/diff/replies.h"

#include <QSet>

namespace proofdeck {

namespace {

constexpr int loadAttempts = 3;

Task<User> loadViewer(ForgePtr forge)
{
    if (!forge->hasToken())
        co_return User();
    co_return co_await forge->accounts().viewer();
}

/// A note's file and commit are whatever its author typed, so a server that refuses them must not fail the load.
Task<Placement> placeNote(FileStore files, Revision revision, Diff diff, LineAnchor anchor)
{
    const auto placed = co_await placeAnchors(files, revision, diff, {anchor});
    if (placed)
        co_return placed->first();
    if (placed.error().isOutage() || placed.error().kind == Error::Kind::Cancelled)
        co_return failure(placed);
    co_return Placement{anchor.range, Placement::Fit::Outdated};
}

/// Placing takes requests, so on the same revision only new comments are placed.
Task<QList<Thread>> loadThreads(ForgePtr forge, Topic topic, Diff diff, QList<InlineComment> comments,
                                SnapshotPtr previous)
{
    QHash<qint64, Placement> known;
    if (previous && previous->topic.revision() == topic.revision()) {
        for (const Thread &thread : previous->threads) {
            for (const Comment &comment : thread.comments)
                known.insert(comment.id, thread.placement);
        }
    }
    const FileStore files = forgeFiles(forge, topic.ref.repo);
    QList<LineAnchor> anchors;
    std::vector<std::pair<qint64, Task<Placement>>> notes;
    QSet<qint64> earlier;
    for (const InlineComment &onLine : std::as_const(comments)) {
        // A reply lies wherever its thread does.
        if (onLine.inReplyTo && earlier.contains(*onLine.inReplyTo))
            known.insert(onLine.comment.id, {});
        earlier.insert(onLine.comment.id);
        if (onLine.placed)
            known.insert(onLine.comment.id, placeLines(diff, *onLine.placed));
        if (known.contains(onLine.comment.id))
            continue;
        if (onLine.comment.partOf)
            notes.emplace_back(onLine.comment.id, placeNote(files, topic.revision(), diff, onLine.anchor));
        else
            anchors.append(onLine.anchor);
    }
    auto placed = co_await placeAnchors(files, topic.revision(), diff, anchors);
    if (!placed)
        co_return failure(placed);
    for (auto &[id, task] : notes) {
        const auto placement = co_await task;
        if (!placement)
            co_return failure(placement);
        known.insert(id, *placement);
    }
    QList<Placement> placements;
    for (const InlineComment &onLine : std::as_const(comments))
        placements.append(known.contains(onLine.comment.id) ? known.value(onLine.comment.id) : placed->takeFirst());
    QList<Thread> threads = groupThreads(comments, placements);
    for (Thread &thread : threads) {
        thread.hasOwnReplies = forge->capabilities().repliesToThreads;
        thread.code = codeOf(thread, diff);
    }
    co_return threads;
}

/// Checks and commits, which a review can do without.
QCoro::Task<ReviewSnapshot> loadExtras(ForgePtr forge, Topic topic)
{
    ReviewSnapshot extras;
    if (!topic.pull)
        co_return extras;
    const auto keep = [&](auto &part, const auto &loaded, const QString &lack) {
        if (loaded)
            part = *loaded;
        else
            extras.warnings.append({loaded.error().kind, lack + u' ' + loaded.error().message, loaded.error().advice});
    };
    auto checks = forge->checks().list(topic.ref.repo, topic.revision().head);
    keep(extras.commits, co_await forge->pulls().commits(topic.ref), Tr::tr("The commits could not be read."));
    keep(extras.checks, co_await checks, Tr::tr("The checks could not be read."));
    co_return extras;
}

/// Stands for the merge base in a discussion that is read before the topic has named that.
constexpr auto laterMergeBase = "merge base"_L1;

Task<std::pair<User, Discussion>> loadDiscussion(BegunDiscussion finish, Topic topic, Task<User> viewerTask)
{
    const auto viewer = co_await viewerTask;
    if (!viewer)
        co_return failure(viewer);
    const auto discussion = co_await finish(topic, *viewer);
    if (!discussion)
        co_return failure(discussion);
    co_return std::pair(*viewer, *discussion);
}

/// Each step over thousands of comments takes a frame or two, so the event loop comes round between them.
QCoro::Task<> pauseIfLong(ForgePtr forge, qsizetype comments)
{
    constexpr qsizetype mostWithoutPause = 500;
    if (comments > mostWithoutPause)
        std::ignore = co_await sleepFor(forge->connection().network, {});
}

void nameMergeBase(QList<InlineComment> &comments, const QString &mergeBase)
{
    for (InlineComment &onLine : comments) {
        if (onLine.anchor.commit == laterMergeBase)
            onLine.anchor.commit = mergeBase;
    }
}

/// Gives `ReviewSnapshot::newerBase`.
QString stayOnVersion(Topic::Pull &pull, const Topic::Pull &shown)
{
    const Revision now = std::exchange(pull.revision, shown.revision);
    const bool isRebase = now.head != shown.revision.head && pull.baseBranch == shown.baseBranch;
    if (isRebase || now.mergeBase == shown.revision.mergeBase)
        return {};
    pull.baseTip = shown.baseTip;
    return std::exchange(pull.baseBranch, shown.baseBranch);
}

/// Topic, diff and discussion each take a large pull request's server a long time, so they are asked for side by side.
Task<SnapshotPtr> loadOnce(ForgePtr forge, TopicRef ref, SnapshotPtr previous, LoadProgress progress, OnPush onPush,
                           DiffLimit limit)
{
    const bool stays = previous && (onPush == OnPush::Stay || !previous->topic.pull);
    auto headTask = stays ? std::nullopt : std::optional(forge->pulls().diffHead(ref, {}));
    auto viewerTask = loadViewer(forge);
    auto topicTask = forge->topics().topic(ref);
    BegunDiscussion begun = forge->comments().beginDiscussion(ref);
    Result<QString> early;
    if (headTask)
        early = co_await *headTask;
    else
        early = previous->topic.revision().head;
    if (!early && !early.error().isDenial())
        co_return failure(early);
    const QString earlyHead = early.value_or(QString());
    auto diffTask = startDiff(forge, ref, stays ? QString() : earlyHead, previous, progress.files, limit);
    const auto pull = earlyHead.isEmpty() ? std::nullopt : std::optional(Topic::Pull{{laterMergeBase, earlyHead}});
    auto discussionTask = loadDiscussion(std::move(begun), {.ref = ref, .pull = pull}, std::move(viewerTask));

    auto topic = co_await topicTask;
    // A diff that passes its limit cancels the other requests, and is the one to say why.
    if (!topic && limit && topic.error().kind == Error::Kind::Cancelled) {
        if (const auto stopped = co_await diffTask; !stopped)
            co_return failure(stopped);
    }
    if (!topic)
        co_return failure(topic);
    const QString head = topic->revision().head;
    QString newerBase;
    if (stays && topic->pull && previous->topic.pull)
        newerBase = stayOnVersion(*topic->pull, *previous->topic.pull);
    if (progress.topic)
        progress.topic(*topic);
    auto extrasTask = loadExtras(forge, *topic);
    Result<LoadedDiff> loaded;
    if (stays)
        loaded = LoadedDiff{previous->diff, topic->revision().head};
    else
        loaded = co_await diffFor(forge, *topic, previous, std::move(diffTask), limit);
    if (!loaded)
        co_return failure(loaded);
    if (topic->pull)
        topic->pull->revision.head = loaded->head;
    auto said = co_await discussionTask;
    if (loaded->head != earlyHead)
        said = co_await loadDiscussion(forge->comments().beginDiscussion(ref), *topic, loadViewer(forge));
    if (!said)
        co_return failure(said);
    auto &[viewer, discussion] = *said;
    nameMergeBase(discussion.inlineComments, topic->revision().mergeBase);
    if (discussion.pending)
        nameMergeBase(discussion.pending->comments, topic->revision().mergeBase);
    co_await pauseIfLong(forge, discussion.inlineComments.size());
    linkReplies(discussion, *topic);
    const auto threads = co_await loadThreads(forge, *topic, loaded->diff, discussion.inlineComments, previous);
    if (!threads)
        co_return failure(threads);
    // Only their threads have the notes, so that no rule reads a summary twice.
    discussion.inlineComments.removeIf([](const InlineComment &onLine) { return onLine.comment.partOf.has_value(); });

    co_await pauseIfLong(forge, discussion.inlineComments.size());

    const auto snapshot = std::make_shared<ReviewSnapshot>(co_await extrasTask);
    snapshot->topic = *topic;
    snapshot->viewer = viewer;
    snapshot->diff = loaded->diff;
    snapshot->discussion = discussion;
    snapshot->threads = *threads;
    snapshot->warnings += discussion.warnings + forge->omissions();
    snapshot->capabilities = forge->capabilities();
    snapshot->fetched = QDateTime::currentDateTimeUtc();
    if (head != topic->revision().head)
        snapshot->newerHead = head;
    snapshot->newerBase = newerBase;
    if (stays && snapshot->isBehind())
        snapshot->commits = previous->commits;
    if (const auto gaps = gapsIn(snapshot->diff))
        snapshot->warnings.prepend(*gaps);
    co_return snapshot;
}

} // namespace

Task<SnapshotPtr> loadSnapshot(ForgePtr forge, TopicRef ref, SnapshotPtr previous, LoadProgress progress, OnPush onPush,
                               DiffLimit limit)
{
    for (int attempt = 1;; ++attempt) {
        const auto snapshot = co_await loadOnce(forge, ref, previous, std::exchange(progress, {}), onPush, limit);
        if (snapshot || snapshot.error().kind != Error::Kind::HeadMoved || attempt == loadAttempts)
            co_return snapshot;
    }
}

} // namespace proofdeck
