#include "app/automation/run/followupturn.h"

#include "app/automation/run/runturn.h"
#include "app/automation/run/turnrecovery.h"
#include "app/review/account/accounts.h"
#include "app/review/load/snapshotload.h"
#include "app/review/local/checkoutload.h"
#include "app/review/settingsfile.h"
#include "models/rules/followup.h"

namespace proofdeck {

namespace {

bool mayHavePosted(const Proposal &proposal)
{
    const ProposalKind::Effect effect = proposal.kind().effect;
    const bool isWords = effect == ProposalKind::Effect::Issue || effect == ProposalKind::Effect::Post;
    return isWords && proposal.state == Proposal::State::Tried;
}

/// With its strangers.
Task<RuleContext> loadAfresh(Services services, Run run, Settings settings)
{
    if (run.checkout)
        co_return co_await mapped(loadCheckout(services, *run.checkout),
                                  [settings](const SnapshotPtr &snapshot) { return RuleContext{snapshot, settings}; });
    const auto forge = co_await connectTo(services, run.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto snapshot = co_await loadSnapshot(*forge, run.ref);
    if (!snapshot)
        co_return failure(snapshot);
    RuleContext ruleContext{*snapshot, settings};
    const auto strangers = co_await findStrangers(*forge, ruleContext);
    if (!strangers)
        co_return failure(strangers);
    ruleContext.strangers = *strangers;
    co_return ruleContext;
}

} // namespace

Task<CheckedPlan> checkFollowUp(LiveRunPtr live, bool isAttended, BranchConsent acceptsHead)
{
    if (const auto recovered = co_await recoverTurnOf(live); !recovered)
        live->warn(u"unfinished"_s, Tr::tr("What an interrupted turn changed could not be kept."),
                   recovered.error().message);
    const Run run = live->run();
    const bool waits = run.state == Run::State::Waiting;
    if (run.seed.isEmpty())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The prompt and transcript of this run were removed when you signed out."),
                          Tr::tr("Start a new run."));
    // A new reply would replace one that may be on the forge already.
    if (waits && std::ranges::any_of(run.proposals, mayHavePosted))
        co_return failure(Error::Kind::Refused, Tr::tr("Something of this run may be half published."),
                          Tr::tr("Publish or discard it first."));

    const Services services = live->services();
    const auto settings = loadSettings(services, run.ref.repo);
    if (!settings)
        co_return failure(settings);
    const auto agent = settings->program(run.agent);
    if (!agent)
        co_return failure(agent);
    const auto current = co_await loadAfresh(services, run, *settings);
    if (!current)
        co_return failure(current);

    const QString head = current->snapshot->topic.revision().head;
    const bool staysOnHead =
        run.head == head || !run.unfinished.commit.isEmpty() || (waits && run.open<ProposedChanges>());
    const RunPlan plan{.snapshot = current->snapshot,
                       .task = run.task,
                       .policy = run.policy,
                       .agent = *agent,
                       .settings = *settings,
                       .isAttended = isAttended,
                       .isBranchAccepted = acceptsHead(head) || (run.isBranchAccepted && staysOnHead),
                       .hasOutsiders = !current->strangers.isEmpty(),
                       .model = run.model};
    co_return co_await checkPlan(services, plan);
}

Task<> runFollowUp(LiveRunPtr live, CheckedPlan checked, QString message)
{
    const FollowUpPrompts prompts = buildFollowUp(live->run(), message);
    const bool wasWaiting = live->run().state == Run::State::Waiting;
    if (const auto claimed = live->claim(Run::State::Running); !claimed)
        co_return claimed;
    live->note({TranscriptEntry::Kind::Prompt, message.trimmed(), prompts.prompt, u"follow-up"_s});
    // Should this fail, so does keeping the turn's result.
    std::ignore = live->update([&](Run &run) {
        run.proposals.removeIf([&](const Proposal &proposal) { return proposal.isOpen() && !wasWaiting; });
        run.isBranchAccepted = checked.plan.isBranchAccepted;
        run.refusedHosts.clear();
        // Asking once more what got no answer is no new question.
        if (run.isQuestion() && run.exchanges.last() != Exchange{message.trimmed()})
            run.exchanges.append({message.trimmed()});
        if (!run.open<ProposedChanges>() && run.unfinished.commit.isEmpty())
            run.head = checked.plan.snapshot->topic.revision().head;
    });
    checked.plan.seed = prompts.prompt;
    co_return co_await runTurn(live, checked, prompts.promptWithoutMemory);
}

} // namespace proofdeck
