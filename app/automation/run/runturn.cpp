#include "app/automation/run/runturn.h"

#include "app/automation/publish/agentdraft.h"
#include "app/automation/publish/issuework.h"
#include "app/automation/run/agentsession.h"
#include "app/automation/run/pruneruns.h"
#include "app/automation/run/takechanges.h"
#include "app/automation/run/turnproposals.h"
#include "app/automation/run/turnrecovery.h"
#include "app/review/account/ownership.h"
#include "models/diff/patchfile.h"
#include "models/rules/approval.h"
#include "models/rules/reply.h"
#include "models/rules/threadanswers.h"

namespace proofdeck {

namespace {

Result<TurnResult> withAnswer(TurnResult result, const QStringList &messages, const Secrets &secrets)
{
    const QString said = messages.join("\n\n"_L1);
    result.answer = secrets.masked(extractReply(said).value_or(withoutReplyMarkers(said)).trimmed());
    if (result.answer.isEmpty())
        return failure(Error::Kind::Agent, Tr::tr("The agent ended without an answer."));
    return result;
}

Task<TurnResult> runAgentAndCollect(LiveRunPtr live, CheckedPlan checked, TurnFolder turnFolder,
                                    QString promptWithoutMemory)
{
    const RunPlan plan = checked.plan;
    const User reviewer = plan.isAttended ? plan.snapshot->viewer : checked.poster.user;
    const auto tools = std::make_shared<ToolContext>(checked.forge, checked.poster, reviewer, plan.snapshot,
                                                     plan.policy, live->run().proposals);
    const auto messages = co_await runAgentSession(live, checked, turnFolder, tools, promptWithoutMemory);
    if (!messages)
        co_return failure(messages);
    // A call that is still on its way belongs to a turn that is over.
    const ToolContext proposed = *tools; // NOLINT(performance-unnecessary-copy-initialization)
    auto result = co_await takeChanges(live, turnFolder, proposed.proposals);
    if (!result)
        co_return result;

    if (live->run().isQuestion())
        co_return withAnswer(*result, *messages, live->secrets());

    const auto proposals = proposeFromAnswer(live->run(), plan, *result, proposed, *messages);
    if (!proposals)
        co_return failure(proposals);

    result->proposals = *proposals;
    for (Proposal &proposal : result->proposals) {
        maskSecrets(proposal, live->secrets());
        if (proposal.isOpen() && !proposal.secrets.isEmpty())
            live->warn(u"secret"_s, proposal.secretsText());
    }
    co_return result;
}

Result<> storeTurnResult(LiveRun &live, TurnResult result, bool isAttended)
{
    if (isAttended && std::ranges::any_of(result.proposals, isWaitingReview)) {
        const DraftStore store = draftStore(live.services(), live.run().ref);
        auto drafted = live.services().database->transaction(
            [&] { return moveReviewToDraft(store, result.proposals, live.run().agent); });
        if (!drafted)
            return drafted;
        live.step(u"draft"_s, Tr::tr("Its review is in your draft"));
    }
    return live.update([&](Run &run) {
        run.proposals = result.proposals;
        run.patch = result.patch;
        if (run.isQuestion())
            run.exchanges.last().answer = result.answer;
    });
}

/// So that they are in the log of a run that nobody attends.
void warnOfDoubtfulAnswers(LiveRun &live)
{
    const Run run = live.run();
    const Diff changes = run.threads.isEmpty() ? Diff() : parsePatch(run.patch).value_or(Diff());
    for (const ThreadAnswer &answer : threadAnswers(run, changes)) {
        if (!answer.doubt().isEmpty())
            live.warn(u"thread"_s, answer.thread.range.text() + ": "_L1 + answer.doubt());
    }
}

Task<> runTurnIn(LiveRunPtr live, CheckedPlan checked, TurnFolder claimed, QString promptWithoutMemory)
{
    if (const auto stage = checked.plan.task.kind->startStage)
        std::ignore = co_await tryMoveStageOfRun(live, *stage);
    const auto turnFolder = co_await prepareWorktree(live, checked, claimed);
    if (!turnFolder)
        co_return failure(turnFolder);
    const auto result = co_await runAgentAndCollect(live, checked, *turnFolder, promptWithoutMemory);
    if (!result) {
        const auto kept = co_await keepUnfinishedChanges(live, *turnFolder);
        if (kept)
            markTurnCollected(*turnFolder);
        else if (kept.error().kind != Error::Kind::Cancelled)
            live->warn(u"unfinished"_s, Tr::tr("What it changed could not be kept."), kept.error().message);
        co_return failure(result);
    }
    if (const auto stored = storeTurnResult(*live, *result, checked.plan.isAttended); !stored)
        co_return stored;
    if (!checked.plan.isAttended && !live->run().proposals.isEmpty())
        warnOfDoubtfulAnswers(*live);
    markTurnCollected(*turnFolder);
    co_return co_await dropUnfinishedChanges(live);
}

bool wasCancelled(const Result<> &outcome)
{
    return !outcome && outcome.error().kind == Error::Kind::Cancelled;
}

bool hasFailedByItself(const Result<> &outcome)
{
    return !outcome && !wasCancelled(outcome);
}

Run::State stateAfterTurn(const Run &run, const Result<> &outcome)
{
    if (std::ranges::any_of(run.proposals, &Proposal::isOpen))
        return Run::State::Waiting;
    if (!outcome)
        return wasCancelled(outcome) ? Run::State::Cancelled : Run::State::Failed;
    return run.proposals.isEmpty() && !run.task.kind->isPrivate() ? Run::State::Silent : Run::State::Published;
}

} // namespace

Task<> runTurn(LiveRunPtr live, CheckedPlan checked, QString promptWithoutMemory)
{
    const auto turnFolder = co_await claimTurnFolder(live);
    Result<> outcome;
    if (turnFolder)
        outcome = co_await runTurnIn(live, checked, *turnFolder, promptWithoutMemory);
    else
        outcome = failure(turnFolder);

    if (!outcome)
        outcome.error().message = live->secrets().masked(outcome.error().message);
    if (wasCancelled(outcome))
        live->step(u"cancelled"_s, Tr::tr("This turn was cancelled"));
    if (hasFailedByItself(outcome))
        live->warn(u"failed"_s, Tr::tr("This turn failed."), outcome.error().message);

    if (turnFolder) {
        const auto removed = co_await removeFolder(live->services().network, turnFolder->folder);
        if (removed)
            live->step(u"cleanup"_s, Tr::tr("Removed the agent's checkout"));
        if (hasFailedByItself(removed))
            live->warn(u"cleanup"_s, removed.error().text());
    }
    // The watcher tries again after a failure, and moves the labels when it gives up.
    const bool hasGivenUp = turnFolder && !outcome && (!checked.plan.isUnattended || wasCancelled(outcome));
    if (hasGivenUp && checked.plan.task.kind->startStage && !live->run().open<ProposedStage>())
        std::ignore = co_await tryMoveStageOfRun(live, IssueStage::Stopped);
    if (const auto pruned = co_await pruneRuns(live->services()); hasFailedByItself(pruned))
        live->warn(u"cleanup"_s, pruned.error().text());

    const QString problem = hasFailedByItself(outcome) ? outcome.error().text() : QString();
    const auto released = live->release(stateAfterTurn(live->run(), outcome), problem);
    if (!outcome)
        co_return outcome;
    co_return released;
}

} // namespace proofdeck
