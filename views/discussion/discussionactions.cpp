#include "views/discussion/discussionactions.h"

namespace proofdeck {

void DiscussionActions::finishText(TextSlot slot)
{
    switch (slot.destination()) {
    case TextSlot::Destination::Forge:
        emit postRequested(slot);
        break;
    case TextSlot::Destination::Review:
        if (slot == summarySlot)
            emit submitRequested();
        else
            emit addToReviewRequested(slot);
        break;
    case TextSlot::Destination::Agent:
        // The agent's panels send the other kinds, after showing what the agent gets.
        if (slot.kind == TextSlot::Kind::Question)
            emit askRequested(slot.id);
        break;
    }
}

} // namespace proofdeck
