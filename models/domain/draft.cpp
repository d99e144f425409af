#include "models/domain/draft.h"

#include <algorithm>

namespace proofdeck {

const DraftComment *ReviewDraft::comment(qint64 id) const
{
    const auto found = std::ranges::find(comments, id, &DraftComment::id);
    return found == comments.end() ? nullptr : &*found;
}

QList<DraftComment> ReviewDraft::writtenComments() const
{
    QList<DraftComment> written;
    for (DraftComment comment : comments) {
        if (const QString typed = texts.value(comment.slot()); !isBlank(typed))
            comment.body = typed;
        if (!isBlank(comment.body))
            written.append(comment);
    }
    return written;
}

QList<PlacedComment> placedComments(const ReviewDraft &draft, const DraftPlacements &placements)
{
    QList<PlacedComment> placed;
    for (const DraftComment &comment : draft.writtenComments())
        placed.append({comment, placements.value(comment.id, {comment.anchor.range})});
    return placed;
}

} // namespace proofdeck
