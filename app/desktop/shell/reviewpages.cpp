#include "app/desktop/shell/reviewpages.h"

#include "app/desktop/agent/agentpart.h"
#include "app/desktop/code/codepart.h"
#include "app/desktop/review/draftingpart.h"
#include "app/desktop/review/placepart.h"

namespace proofdeck {

ReviewPage *makeReviewPage(Workspace &workspace, const ReviewId &id)
{
    auto *page = new ReviewPage(workspace, id);
    page->addPart<PlacePart>();
    page->addPart<CodePart>();
    if (!page->document().source->traits().takesComments)
        return page;

    auto &drafting = page->addPart<DraftingPart>();
    if (id.topic()) {
        auto &topic = page->addPart<TopicPart>(workspace, drafting.scope(), drafting.isFirstVisit());
        page->addPart<AgentPart>(workspace, topic);
    }
    return page;
}

} // namespace proofdeck
