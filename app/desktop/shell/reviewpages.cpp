#include "app/desktop/shell/reviewpages.h"

#include "app/desktop/agent/agentpart.h"
#include "app/desktop/ask/askpart.h"
#include "app/desktop/checklist/checklistpart.h"
#include "app/desktop/checks/checkspart.h"
#include "app/desktop/code/codepart.h"
#include "app/desktop/land/landingpart.h"
#include "app/desktop/local/checkoutpart.h"
#include "app/desktop/local/handoffpart.h"
#include "app/desktop/local/roundpart.h"
#include "app/desktop/review/draftingpart.h"
#include "app/desktop/review/placepart.h"
#include "app/system/freememory.h"

#include <QTimer>

namespace proofdeck {

namespace {

/// A load with its reading order and its cache entry needs half as much again as the page keeps, and
/// scrolling leaves the layouts and cards of what has gone by.
void returnMemoryAtRest(ReviewPage &page)
{
    auto *timer = new QTimer(&page);
    timer->setInterval(std::chrono::seconds(1));
    QObject::connect(&page.loader(), &ReviewLoader::loaded, timer, qOverload<>(&QTimer::start));
    QObject::connect(&page.files().view(), &DiffView::rowsLaidOut, timer, qOverload<>(&QTimer::start));
    timer->callOnTimeout([timer, &page] {
        if (page.isLoading())
            return;
        timer->stop();
        returnFreeMemory();
    });
}

} // namespace

ReviewPage *makeReviewPage(Workspace &workspace, const ReviewId &id)
{
    auto *page = new ReviewPage(workspace, id);
    page->addPart<PlacePart>();
    auto &code = page->addPart<CodePart>();
    auto &drafting = page->addPart<DraftingPart>();
    AskPart::CommentHandler answerComment;
    if (id.topic()) {
        auto &topic = page->addPart<TopicPart>(workspace, drafting.scope(), drafting.isFirstVisit());
        answerComment = std::bind_front(&AgentPart::previewPointedComment, &page->addPart<AgentPart>(workspace, topic));
        page->addPart<ChecksPart>();
        page->addPart<LandingPart>(workspace);
    } else {
        auto &rounds = page->addPart<RoundPart>(drafting.scope());
        if (id.checkout()) {
            page->addPart<HandOffPart>(workspace, rounds);
            page->addPart<CheckoutPart>(code.browser());
        }
    }
    auto &ask = page->addPart<AskPart>(workspace, drafting, code, answerComment);
    page->addPart<ChecklistPart>(ask.questions());
    returnMemoryAtRest(*page);
    return page;
}

} // namespace proofdeck
