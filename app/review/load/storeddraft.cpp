#include "app/review/load/storeddraft.h"

#include "app/review/account/ownership.h"
#include "app/review/place.h"
#include "models/diff/placement.h"
#include "models/domain/runkind.h"

namespace proofdeck {

namespace {

bool isOfWholeTopic(qint64 slotId)
{
    return std::ranges::count(runkinds::onTopics(), slotId, &RunKind::slotId) > 0;
}

bool hasLostItsPlace(TextSlot slot, const ReviewDraft &draft, const ReviewSnapshot &snapshot)
{
    switch (slot.kind) {
    case TextSlot::Kind::DraftComment:
        return !draft.comment(slot.id);
    case TextSlot::Kind::Conversation:
        return snapshot.local.has_value();
    case TextSlot::Kind::Reply:
        return std::ranges::count(snapshot.threads, slot.id, &Thread::id) == 0;
    case TextSlot::Kind::Instruction:
    case TextSlot::Kind::Seed:
        return !isOfWholeTopic(slot.id) && !findComment(snapshot.topic, snapshot.discussion, slot.id);
    case TextSlot::Kind::Edit:
        return !findComment(snapshot.topic, snapshot.discussion, slot.id);
    default:
        return false;
    }
}

/// What was meant for the agent alone never lands where it could be posted.
TextSlot rescueSlot(TextSlot lost, const ReviewSnapshot &snapshot)
{
    if (lost.destination() == TextSlot::Destination::Agent)
        return {TextSlot::Kind::Instruction, TextSlot::wholeTopic};
    return snapshot.local ? summarySlot : conversationSlot;
}

/// No composer would ever show such a text again. Gives how many that were not for the agent said anything.
Result<qsizetype> rescueTexts(const DraftStore &store, const ReviewSnapshot &snapshot)
{
    const auto draft = store.load();
    if (!draft)
        return failure(draft);
    qsizetype rescued = 0;
    for (const auto &[slot, text] : draft->texts.asKeyValueRange()) {
        if (!hasLostItsPlace(slot, *draft, snapshot))
            continue;
        if (const auto moved = store.moveText(slot, rescueSlot(slot, snapshot)); !moved)
            return failure(moved);
        rescued += isBlank(text) || slot.destination() == TextSlot::Destination::Agent ? 0 : 1;
    }
    return rescued;
}

/// Signing out takes the code out of a draft's anchors.
Result<> restoreExcerpts(const DraftStore &store, OpenReview &opened)
{
    for (DraftComment &comment : opened.draft.comments) {
        const Placement placement = opened.placements.value(comment.id);
        const LineRange &range = placement.range;
        if (!comment.anchor.excerpt.isEmpty() || placement.fit != Placement::Fit::InHunk)
            continue;
        comment.anchor = anchorIn(*opened.snapshot->diff.find(range.path, range.side),
                                  opened.snapshot->topic.revision(), range.side, range.first, range.last);
        if (auto stored = store.setAnchor(comment.id, comment.anchor); !stored)
            return stored;
    }
    return {};
}

} // namespace

Task<OpenReview> placeStoredDraft(Services services, std::optional<FileStore> files, SnapshotPtr snapshot)
{
    const DraftStore store = draftStore(services, snapshot->id());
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
        const auto placed = co_await placeDraft(files, snapshot, unplaced);
        if (!placed)
            co_return failure(placed);
        placements.insert(*placed);
    }
}

} // namespace proofdeck
