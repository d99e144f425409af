#include "app/review/load/open.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/topiccache.h"
#include "app/review/place.h"
#include "app/review/send/delivery.h"
#include "app/store/draftstore.h"
#include "models/diff/placement.h"

namespace proofdeck {

namespace {

bool hasLostItsPlace(TextSlot slot, const ReviewDraft &draft, const ReviewSnapshot &snapshot)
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
Result<qsizetype> rescueTexts(const DraftStore &store, const ReviewSnapshot &snapshot)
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

/// Fails if somebody else has signed in meanwhile, whose draft and cache it must not touch.
Task<SnapshotPtr> loadRecognized(Services services, ForgePtr forge, Task<SnapshotPtr> loading, QUrl server)
{
    const DiskCache cache = cacheOf(services, server);
    const auto snapshot = co_await loading;
    if (!snapshot)
        co_return snapshot;
    if (!cache.isSamePart(cacheOf(services, server)))
        co_return failure(Error::Kind::Conflict, Tr::tr("The account changed while this was loading."),
                          Tr::tr("Try again."));
    if (const auto known = co_await recognizeTopic(services, forge, (*snapshot)->topic, (*snapshot)->viewer); !known)
        co_return failure(known);
    co_return snapshot;
}

/// Signing out takes the code out of a draft's anchors.
Result<> restoreExcerpts(const DraftStore &store, OpenReview &opened)
{
    for (DraftComment &comment : opened.draft.comments) {
        const auto [range, fit, replacement] = opened.placements.value(comment.id);
        if (!comment.anchor.excerpt.isEmpty() || fit != Placement::Fit::InHunk)
            continue;
        comment.anchor = anchorIn(*opened.snapshot->diff.find(range.path, range.side),
                                  opened.snapshot->topic.revision(), range.side, range.first, range.last);
        if (auto stored = store.setAnchor(comment.id, comment.anchor); !stored)
            return stored;
    }
    return {};
}

Task<OpenReview> withDraft(Services services, ForgePtr forge, SnapshotPtr snapshot)
{
    const DraftStore store = draftStore(services, snapshot->topic.ref);
    const auto rescued = rescueTexts(store, *snapshot);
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
        if (unplaced.comments.isEmpty()) {
            OpenReview opened{snapshot, *draft, placements, 0, *rescued};
            if (const auto restored = restoreExcerpts(store, opened); !restored)
                co_return failure(restored);
            co_return opened;
        }
        const auto placed = co_await placeDraft(forgeFiles(forge, snapshot->topic.ref.repo), snapshot, unplaced);
        if (!placed)
            co_return failure(placed);
        placements.insert(*placed);
    }
}

} // namespace

Task<OpenReview> openTopic(Services services, ForgePtr forge, TopicRef ref, SnapshotPtr previous, LoadProgress progress,
                           OnPush onPush)
{
    const DiskCache cache = cacheOf(services, ref.repo.server);
    auto snapshot =
        co_await loadRecognized(services, forge, loadSnapshot(forge, ref, previous, progress, onPush), ref.repo.server);
    if (!snapshot)
        co_return failure(snapshot);

    auto settled = co_await settleDeliveries(services, forge, *snapshot);
    // The record stays, and is looked for again before anything is sent.
    if (!settled)
        settled = Settlement{
            .notices = {Tr::tr("Whether your last post arrived is still unknown. %1").arg(settled.error().message)}};
    if (settled->needsReload)
        snapshot = co_await loadSnapshot(forge, ref, *snapshot, {}, onPush);
    if (!snapshot)
        co_return failure(snapshot);

    auto opened = co_await withDraft(services, forge, *snapshot);
    if (!opened)
        co_return opened;
    opened->recovered = settled->recovered;
    opened->notices = settled->notices;
    if (cache.isSamePart(cacheOf(services, ref.repo.server)))
        cacheTopic(services, *opened->snapshot, opened->placements);
    co_return opened;
}

Task<OpenReview> openForSending(Services services, ForgePtr forge, TopicRef ref)
{
    const auto snapshot = co_await loadRecognized(services, forge, loadSnapshot(forge, ref), ref.repo.server);
    if (!snapshot)
        co_return failure(snapshot);
    co_return co_await withDraft(services, forge, *snapshot);
}

} // namespace proofdeck
