#include "models/domain/agentmark.h"
#include "models/domain/run.h"

namespace proofdeck {

namespace {

void markAsPlanned(const Run & /*run*/, QList<Proposal> &proposals)
{
    const auto plan = std::find_if(proposals.rbegin(), proposals.rend(), [](const Proposal &proposal) {
        return proposal.is<ProposedReply>() && proposal.isOpen();
    });
    if (plan == proposals.rend())
        return;
    if (!plan->key.startsWith(planKeyPrefix))
        plan->key.prepend(planKeyPrefix);
    propose(proposals, {ProposedStage{IssueStage::Planned}});
}

} // namespace

const RunKind *runkinds::plan()
{
    static const RunPolicy policy{
        .name = u"planner"_s,
        .tools = runpolicies::readingTools(),
        .checkout = RunPolicy::Checkout::ReadOnly,
        .codeRule = u"Your working folder holds the default branch. You can read it, and not change it."_s};
    static const RunKind kind{
        .name = u"plan"_s,
        .subject = RunKind::Subject::OpeningPost,
        .slotId = RunKind::ownSlots - 4,
        .policies = {.onIssue = &policy},
        .prompt = {.taskTemplate = u"plan"_s, .replyTemplate = u"reply"_s, .request = u"plan this issue"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Plan"); },
                  .heading = Tr::tr("Agent: plan this issue"),
                  .help = Tr::tr("Write a plan for the issue, and change no code."),
                  .chip = Tr::tr("plan"),
                  .wrongTopic = Tr::tr("%1 is a pull request, and only an issue is planned.")},
        .continuesConversation = true,
        .conclude = markAsPlanned,
    };
    return &kind;
}

} // namespace proofdeck
