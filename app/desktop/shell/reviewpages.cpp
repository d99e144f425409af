#include "app/desktop/shell/reviewpages.h"

#include "app/desktop/agent/agentpart.h"
#include "app/desktop/review/draftingpart.h"

namespace proofdeck {

ReviewPage *makeReviewPage(Workspace &workspace, const ReviewId &id)
{
    auto *page = new ReviewPage(workspace, id);
    if (!page->document().source->traits().takesComments)
        return page;

    auto &drafting = page->addPart<DraftingPart>();
    if (id.topic()) {
        auto &topic = page->addPart<TopicPart>(workspace, drafting.scope());
        page->addPart<AgentPart>(workspace, topic);
    }
    return page;
}

} // namespace proofdeck
