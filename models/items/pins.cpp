#include "models/items/pins.h"

namespace proofdeck {

QList<Pin> pinsOf(const QList<Thread> &threads, const ReviewDraft &draft, const DraftPlacements &placements)
{
    QList<Pin> pins;
    for (const Thread &thread : threads)
        pins.append({{EntryId::Kind::Thread, thread.id()}, thread.placement, thread.isResolved()});
    for (const DraftComment &comment : draft.comments)
        pins.append({{EntryId::Kind::Draft, comment.id}, placementOf(comment, placements)});
    return pins;
}

} // namespace proofdeck
