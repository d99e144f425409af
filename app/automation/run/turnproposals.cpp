#include "app/automation/run/turnproposals.h"

#include "app/automation/tools/proposingtools.h"
#include "models/rules/commitmessage.h"
#include "models/rules/reply.h"

namespace proofdeck {

namespace {

ReplyRules replyRulesFor(const RunPlan &plan, const ToolContext &tools, bool hasChangedFiles)
{
    const RunKind &kind = *plan.task.kind;
    ReplyRules rules{.isSoft = plan.isSoft,
                     .trustsUnmarkedText = plan.isAttended || plan.agent.speech != AgentSpec::Speech::Acp,
                     .hasOtherWork = tools.hasProposed || hasChangedFiles,
                     .hasSpoken = tools.hasSpoken};
    if (kind.isAboutComment())
        rules.place = placeOfAnswerTo(*plan.snapshot, plan.task.commentId);
    for (const Thread &thread : kind.answersThreads() ? plan.snapshot->threads : QList<Thread>()) {
        for (const Comment &comment : thread.comments)
            rules.threads.insert(comment.id, {thread.id(), thread.placement.range.text()});
    }
    return rules;
}

/// A message that waited stays if a person reworded it, or the agent gives no other.
void wordCommit(QList<Proposal> &proposals, const Run &before, const RunPlan &plan, const QByteArray &patch,
                QString summary)
{
    const Proposal *waiting = before.open<ProposedChanges>();
    if (waiting && (waiting->isAmended || summary.isEmpty()))
        return;
    const Topic &topic = plan.snapshot->topic;
    for (Proposal &proposal : proposals) {
        if (!proposal.is<ProposedChanges>() || !proposal.isOpen())
            continue;
        if (summary.isEmpty())
            summary = topic.pull ? summaryOfPatch(patch) : topic.title.simplified();
        proposal.setBody(commitMessage(before, plan.settings.commitSubject, summary));
    }
}

} // namespace

Result<QList<Proposal>> proposeFromAnswer(const Run &before, const RunPlan &plan, const TurnResult &result,
                                          const ToolContext &tools, const QStringList &messages)
{
    if (plan.task.kind->isPrivate())
        return result.proposals;
    const ReplyRules rules = replyRulesFor(plan, tools, result.patch != before.patch);
    auto proposals = withReply(result.proposals, messages, rules);
    if (!proposals)
        return proposals;
    wordCommit(*proposals, before, plan, result.patch, readCommitSubject(messages));
    addWordsForCommit(*proposals, rules.place);
    if (plan.task.kind->conclude)
        plan.task.kind->conclude(before, *proposals);
    return proposals;
}

} // namespace proofdeck
