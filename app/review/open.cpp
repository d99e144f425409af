#include "app/review/open.h"

#include "app/review/delivery.h"
#include "app/review/place.h"
#include "app/review/topiccache.h"
#include "app/store/draftstore.h"
#include "models/diff/diffparser.h"
#include "models/diff/patchfile.h"
#include "models/diff/placement.h"

#include <QFile>

namespace proofdeck {

namespace {

constexpr int loadAttempts = 3;

/// Fails as `HeadMoved` if there was a push meanwhile, since a diff does not say which head it is of.
Task<Diff> loadDiff(ForgePtr forge, Topic topic, SnapshotPtr previous, LoadProgress progress, OnPush onPush)
{
    if (!topic.pull)
        co_return Diff();
    if (previous && previous->topic.revision() == topic.revision()
        && (previous->diff.isWhole() || onPush == OnPush::Stay))
        co_return previous->diff;

    Diff diff;
    DiffParser parser;
    const auto collect = [&] {
        const QList<FilePtr> files = parser.takeFiles();
        diff.append(files);
        if (progress.files && !files.isEmpty())
            progress.files(files);
    };
    const auto unlisted = co_await forge->diff(topic, [&](QByteArrayView bytes) {
        parser.feed(bytes);
        collect();
    });
    if (const auto done = unlisted ? parser.finish() : failure(unlisted); !done)
        co_return failure(done);
    collect();
    diff.setUnlistedFiles(*unlisted);

    const auto after = co_await forge->topic(topic.ref);
    if (!after)
        co_return failure(after);
    if (after->revision() != topic.revision())
        co_return failure(Error::Kind::HeadMoved, Tr::tr("%1 kept changing while it loaded.").arg(topic.ref.label()),
                          Tr::tr("Try again."));
    co_return diff;
}

Task<User> loadViewer(ForgePtr forge)
{
    if (!forge->hasToken())
        co_return User();
    co_return co_await forge->viewer();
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
    QList<LineAnchor> anchors;
    for (const InlineComment &onLine : std::as_const(comments)) {
        if (onLine.placed)
            known.insert(onLine.comment.id, placeLines(diff, *onLine.placed));
        if (!known.contains(onLine.comment.id))
            anchors.append(onLine.anchor);
    }
    auto placed = co_await placeAnchors(forge, topic, diff, anchors);
    if (!placed)
        co_return failure(placed);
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

/// Names what the diff lacks.
std::optional<Error> gapsIn(const Diff &diff)
{
    constexpr qsizetype mostNamed = 5;
    QStringList gaps;
    for (const FilePtr &file : diff.files()) {
        if (file->isWithheld)
            gaps.append(file->path);
    }
    if (gaps.size() > mostNamed)
        gaps = gaps.first(mostNamed) << Tr::tr("%1 more that say so").arg(gaps.size() - mostNamed);
    if (diff.unlistedFiles() > 0)
        gaps.append(
            counted(diff.unlistedFiles(), Tr::tr("1 file that is not listed"), Tr::tr("%1 files that are not listed")));
    if (gaps.isEmpty())
        return std::nullopt;
    return Error{Error::Kind::TooLarge,
                 Tr::tr("The diff is too large for the server, and git could not fetch it. Missing: %1.")
                     .arg(gaps.join(", "_L1)),
                 Tr::tr("Check that git can reach the repository, and refresh.")};
}

/// Checks and commits, which a review can do without.
QCoro::Task<PullSnapshot> loadExtras(ForgePtr forge, Topic topic)
{
    PullSnapshot extras;
    if (!topic.pull)
        co_return extras;
    const auto keep = [&](auto &part, const auto &loaded, const QString &lack) {
        if (loaded)
            part = *loaded;
        else
            extras.warnings.append({loaded.error().kind, lack + u' ' + loaded.error().message, loaded.error().advice});
    };
    auto checks = forge->checks(topic.ref.repo, topic.revision().head);
    keep(extras.commits, co_await forge->commits(topic.ref), Tr::tr("The commits could not be read."));
    keep(extras.checks, co_await checks, Tr::tr("The checks could not be read."));
    co_return extras;
}

Task<SnapshotPtr> loadOnce(ForgePtr forge, TopicRef ref, SnapshotPtr previous, LoadProgress progress, OnPush onPush)
{
    auto viewerTask = loadViewer(forge);
    auto topic = co_await forge->topic(ref);
    if (!topic)
        co_return failure(topic);
    const QString head = topic->revision().head;
    if (onPush == OnPush::Stay && previous && topic->pull)
        topic->pull->revision = previous->topic.revision();
    if (progress.topic)
        progress.topic(*topic);
    auto diffTask = loadDiff(forge, *topic, previous, progress, onPush);
    auto extrasTask = loadExtras(forge, *topic);

    const auto viewer = co_await viewerTask;
    if (!viewer)
        co_return failure(viewer);
    const auto discussion = co_await forge->discussion(*topic, *viewer);
    if (!discussion)
        co_return failure(discussion);
    const auto diff = co_await diffTask;
    if (!diff)
        co_return failure(diff);
    const auto threads = co_await loadThreads(forge, *topic, *diff, discussion->inlineComments, previous);
    if (!threads)
        co_return failure(threads);

    const auto snapshot = std::make_shared<PullSnapshot>(co_await extrasTask);
    snapshot->topic = *topic;
    snapshot->viewer = *viewer;
    snapshot->diff = *diff;
    snapshot->discussion = *discussion;
    snapshot->threads = *threads;
    snapshot->warnings += discussion->warnings;
    snapshot->capabilities = forge->capabilities();
    snapshot->fetched = QDateTime::currentDateTimeUtc();
    if (head != topic->revision().head) {
        snapshot->newerHead = head;
        snapshot->commits = previous->commits;
    }
    if (const auto gaps = gapsIn(*diff))
        snapshot->warnings.prepend(*gaps);
    co_return snapshot;
}

bool hasLostItsPlace(TextSlot slot, const ReviewDraft &draft, const PullSnapshot &snapshot)
{
    switch (slot.kind) {
    case TextSlot::Kind::DraftComment:
        return !draft.comment(slot.id);
    case TextSlot::Kind::Reply:
        return std::ranges::count(snapshot.threads, slot.id, &Thread::id) == 0;
    case TextSlot::Kind::Instruction:
    case TextSlot::Kind::Seed:
        return slot.id != TextSlot::wholeTopic && !findComment(snapshot.topic, snapshot.discussion, slot.id);
    case TextSlot::Kind::Edit:
        return !findComment(snapshot.topic, snapshot.discussion, slot.id);
    default:
        return false;
    }
}

/// No composer would ever show such a text again. Gives how many said anything.
Result<qsizetype> rescueTexts(const DraftStore &store, const PullSnapshot &snapshot)
{
    const auto draft = store.load();
    if (!draft)
        return failure(draft);
    qsizetype rescued = 0;
    for (const auto &[slot, text] : draft->texts.asKeyValueRange()) {
        if (!hasLostItsPlace(slot, *draft, snapshot))
            continue;
        if (const auto moved = store.moveToConversation(slot); !moved)
            return failure(moved);
        rescued += isBlank(text) ? 0 : 1;
    }
    return rescued;
}

Task<OpenTopic> withDraft(Services services, ForgePtr forge, Task<SnapshotPtr> loading)
{
    const auto snapshot = co_await loading;
    if (!snapshot)
        co_return failure(snapshot);
    const DraftStore store(services.database, (*snapshot)->topic.ref);
    const auto rescued = rescueTexts(store, **snapshot);
    if (!rescued)
        co_return failure(rescued);
    // A comment can be added while the others are being placed.
    DraftPlacements placements;
    for (;;) {
        const auto draft = store.load();
        if (!draft)
            co_return failure(draft);
        ReviewDraft unplaced = *draft;
        unplaced.comments.removeIf([&](const DraftComment &comment) { return placements.contains(comment.id); });
        if (unplaced.comments.isEmpty())
            co_return OpenTopic{*snapshot, *draft, placements, 0, *rescued};
        const auto placed = co_await placeDraft(forge, *snapshot, unplaced);
        if (!placed)
            co_return failure(placed);
        placements.insert(*placed);
    }
}

} // namespace

Task<SnapshotPtr> loadSnapshot(ForgePtr forge, TopicRef ref, SnapshotPtr previous, LoadProgress progress, OnPush onPush)
{
    for (int attempt = 1;; ++attempt) {
        const auto snapshot = co_await loadOnce(forge, ref, previous, std::exchange(progress, {}), onPush);
        if (snapshot || snapshot.error().kind != Error::Kind::HeadMoved || attempt == loadAttempts)
            co_return snapshot;
    }
}

Task<OpenTopic> openTopic(Services services, ForgePtr forge, TopicRef ref, SnapshotPtr previous, LoadProgress progress,
                          OnPush onPush)
{
    // If this fails, the record stays and is looked for again before anything is sent.
    const auto recovered = co_await settleDeliveries(services, forge, ref);
    auto opened = co_await withDraft(services, forge, loadSnapshot(forge, ref, previous, progress, onPush));
    if (opened) {
        opened->recovered = recovered.value_or(0);
        cacheTopic(services, *opened->snapshot, opened->placements);
    }
    co_return opened;
}

Task<OpenTopic> openForSending(Services services, ForgePtr forge, TopicRef ref)
{
    return withDraft(std::move(services), forge, loadSnapshot(forge, std::move(ref)));
}

Result<Diff> openPatch(const PatchFile &patch)
{
    const auto bytes = readInputFile(patch.path);
    if (!bytes)
        return failure(bytes);
    auto diff = parsePatch(*bytes);
    if (!diff)
        diff.error().message.prepend(patch.path + ": "_L1);
    return diff;
}

Result<QByteArray> readInputFile(const QString &path)
{
    QFile file(path);
    const bool opened = path == "-"_L1 ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly);
    QByteArray bytes = opened ? file.readAll() : QByteArray();
    if (!opened || file.error() != QFile::NoError)
        return failure(Error::Kind::BadInput, Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()),
                       Tr::tr("Check the path."));
    return bytes;
}

} // namespace proofdeck
