#include "models/domain/agentmark.h"
#include "models/domain/posttext.h"
#include "models/domain/run.h"

namespace proofdeck {

namespace {

template<typename Action>
const Proposal *findOpen(const QList<Proposal> &proposals)
{
    // The newest, since one that a person reworded stays beside its successor.
    for (const Proposal &proposal : proposals | std::views::reverse) {
        if (proposal.is<Action>() && proposal.isOpen())
            return &proposal;
    }
    return nullptr;
}

/// The reply becomes the description of a pull request. Without changes it stays a comment, which says what is needed.
void openPullOrBlock(const Run &run, QList<Proposal> &proposals)
{
    using Outcome = ProposedReply::Outcome;
    const Proposal *changes = findOpen<ProposedChanges>(proposals);
    const Proposal *reply = findOpen<ProposedReply>(proposals);
    const bool hasNewWords = reply && reply->as<ProposedReply>()->outcome == Outcome::None;
    if (!changes) {
        proposals.removeIf([](const Proposal &proposal) { return proposal.is<ProposedPull>() && proposal.isOpen(); });
        if (!hasNewWords)
            propose(proposals,
                    {ProposedReply{.body = u"I changed nothing. Please say more exactly what should be done."_s}});
        propose(proposals, {ProposedStage{IssueStage::Blocked}});
        return;
    }
    if (hasNewWords || !findOpen<ProposedPull>(proposals)) {
        const QString description =
            withParagraph(hasNewWords ? reply->body() : QString(), u"Closes #%1."_s.arg(run.ref.number));
        propose(proposals,
                {ProposedPull{branchOfIssue(run.ref.number),
                              changes->body().section(u'\n', 0, 0) + "\n\n"_L1 + description.trimmed()}});
    }
    propose(proposals, {ProposedReply{.body = u"I have implemented this."_s, .outcome = Outcome::Opened}});
    propose(proposals, {ProposedStage{IssueStage::Opened}});
}

} // namespace

const RunKind *runkinds::implement()
{
    static const RunPolicy policy{
        .name = u"issue-implementer"_s,
        .tools = runpolicies::readingTools(),
        .checkout = RunPolicy::Checkout::Tracked,
        .ownsBranch = true,
        .codeRule = u"Your working folder holds the default branch. Edit the files there. They are committed to a new "
                    "branch, and the pull request is opened for you. Do not push."_s};
    static const RunKind kind{
        .name = u"implement"_s,
        .subject = RunKind::Subject::OpeningPost,
        .slotId = RunKind::ownSlots - 5,
        .policies = {.onIssue = &policy},
        .prompt = {.taskTemplate = u"implement"_s, .replyTemplate = u"reply"_s, .request = u"implement this issue"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Implement"); },
                  .heading = Tr::tr("Agent: implement this issue"),
                  .help = Tr::tr("Implement the issue, and open a pull request."),
                  .chip = Tr::tr("implement"),
                  .wrongTopic = Tr::tr("%1 is a pull request, and only an issue is implemented.")},
        .asksForChanges = true,
        .continuesConversation = true,
        .startStage = IssueStage::Started,
        .commitOccasion = [](const Run &) { return u"the issue"_s; },
        .conclude = openPullOrBlock,
    };
    return &kind;
}

} // namespace proofdeck
