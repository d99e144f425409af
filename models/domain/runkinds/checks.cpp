#include "models/domain/run.h"

namespace proofdeck {

namespace {

/// Whoever reads the pull request later, the watcher too, can tell which commit was meant as a fix.
void nameCommitInReply(const Run & /*run*/, QList<Proposal> &proposals)
{
    if (std::ranges::none_of(proposals,
                             [](const Proposal &each) { return each.isOpen() && each.is<ProposedChanges>(); }))
        return;
    for (Proposal &proposal : proposals | std::views::reverse) {
        const bool isWords = proposal.is<ProposedReply>() || proposal.is<ProposedComment>();
        if (isWords && proposal.isOpen() && !proposal.threadId()) {
            proposal.action = ProposedReply{.body = proposal.body(), .outcome = ProposedReply::Outcome::Pushed};
            return;
        }
    }
    propose(proposals,
            {ProposedReply{.body = u"This should fix the checks."_s, .outcome = ProposedReply::Outcome::Pushed}});
}

} // namespace

const RunKind *runkinds::fixChecks()
{
    static const RunPolicy onOthersBranch{.name = u"check-fixer"_s,
                                          .tools = runpolicies::readingTools(),
                                          .checkout = RunPolicy::Checkout::Tracked,
                                          .codeRule = runpolicies::pullRequest()->codeRule};
    static const RunKind kind{
        .name = u"fix-checks"_s,
        .subject = RunKind::Subject::Checks,
        .slotId = RunKind::ownSlots - 2,
        .policies = {.onPullRequest = &onOthersBranch, .onAgentsPullRequest = runpolicies::implementer()},
        .prompt = {.taskTemplate = u"fix-checks"_s,
                   .replyTemplate = u"reply"_s,
                   .request = u"fix the failed checks of this pull request"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Fix the checks"); },
                  .heading = Tr::tr("Agent: fix the failed checks"),
                  .help = Tr::tr("Fix what makes the pull request's checks fail."),
                  .chip = Tr::tr("fix checks"),
                  .wrongTopic = Tr::tr("%1 is an issue, and has no checks.")},
        .asksForChanges = true,
        .continuesConversation = true,
        .commitOccasion = [](const Run &) { return u"the failed checks"_s; },
        .conclude = nameCommitInReply,
    };
    return &kind;
}

const RunKind *runkinds::explainChecks()
{
    static const RunPolicy policy{.name = u"check-adviser"_s,
                                  .tools = runpolicies::readingTools(),
                                  .checkout = RunPolicy::Checkout::Scratch,
                                  .codeRule = u"You may try things out in your working folder. Nothing that you edit "
                                              "there is committed or pushed."_s};
    static const RunKind kind{
        .name = u"explain-checks"_s,
        .subject = RunKind::Subject::Checks,
        .slotId = RunKind::ownSlots - 3,
        .policies = {.onPullRequest = &policy, .onAgentsPullRequest = &policy},
        .prompt = {.taskTemplate = u"explain-checks"_s,
                   .replyTemplate = u"reply"_s,
                   .request = u"explain the failed checks of this pull request"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Explain the checks"); },
                  .heading = Tr::tr("Agent: explain the failed checks"),
                  .help = Tr::tr("Say in one comment why the checks fail, and change nothing."),
                  .chip = Tr::tr("explain checks"),
                  .wrongTopic = Tr::tr("%1 is an issue, and has no checks.")},
        .continuesConversation = true,
    };
    return &kind;
}

} // namespace proofdeck
