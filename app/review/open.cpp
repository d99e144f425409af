#include "app/review/open.h"

#include "app/review/delivery.h"
#include "app/review/place.h"
#include "app/review/topiccache.h"
#include "app/store/draftstore.h"

namespace proofdeck {

namespace {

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

} // namespace proofdeck
