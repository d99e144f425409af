#include "models/domain/draft.h"

#include <algorithm>

namespace proofdeck {

TextSlot::Destination TextSlot::destination() const
{
    // No default: the compiler asks where a new kind of text goes.
    switch (kind) {
    case Kind::Summary:
    case Kind::DraftComment:
        return Destination::Review;
    case Kind::Conversation:
    case Kind::Reply:
    case Kind::Edit:
    case Kind::MergeMessage:
        return Destination::Forge;
    case Kind::Instruction:
    case Kind::Seed:
    case Kind::FollowUp:
    case Kind::Question:
        return Destination::Agent;
    }
    std::unreachable();
}

const DraftComment *ReviewDraft::comment(qint64 id) const
{
    const auto found = std::ranges::find(comments, id, &DraftComment::id);
    return found == comments.end() ? nullptr : &*found;
}

QString ReviewDraft::latestBody(const DraftComment &comment) const
{
    const QString typed = texts.value(comment.slot());
    return isBlank(typed) ? comment.body : typed;
}

QList<DraftComment> ReviewDraft::writtenComments() const
{
    QList<DraftComment> written;
    for (DraftComment comment : comments) {
        comment.body = latestBody(comment);
        if (!isBlank(comment.body))
            written.append(comment);
    }
    return written;
}

Placement placementOf(const DraftComment &comment, const DraftPlacements &placements)
{
    return placements.value(comment.id, {comment.anchor.range, Placement::Fit::Outdated});
}

QList<PlacedComment> placedComments(const ReviewDraft &draft, const DraftPlacements &placements)
{
    QList<PlacedComment> placed;
    for (const DraftComment &comment : draft.writtenComments())
        placed.append({comment, placementOf(comment, placements)});
    return placed;
}

ReviewPlan planOf(const ReviewDraft &draft, const DraftPlacements &placements)
{
    return {draft.verdict, draft.texts.value(summarySlot), placedComments(draft, placements)};
}

} // namespace proofdeck
