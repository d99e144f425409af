#include "app/automation/run/runplan.h"

#include "app/automation/publish/issuework.h"
#include "app/automation/run/agenttrial.h"
#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/snapshotload.h"
#include "app/sandbox/bubblewrap.h"
#include "app/sandbox/listedpaths.h"
#include "models/diff/replies.h"
#include "models/rules/agentwork.h"

namespace proofdeck {

namespace {

Task<> requireUnchanged(ForgePtr forge, RunPlan plan)
{
    if (plan.task.kind->isPrivate())
        co_return Result<>();
    const ReviewSnapshot &seen = *plan.snapshot;
    const QString advice = Tr::tr("The agent was not started. Read the new seed first.");
    const auto topic = co_await forge->topics().topic(seen.topic.ref);
    if (!topic)
        co_return failure(topic);
    if (topic->revision() != seen.topic.revision())
        co_return failure(Error::Kind::HeadMoved, Tr::tr("There was a push after the seed was made."), advice);
    if (!plan.task.kind->isAboutComment() && plan.task.kind->subject != RunKind::Subject::OpeningPost)
        co_return Result<>();
    // The opening post comes with the topic.
    Result<Discussion> discussion;
    if (plan.task.commentId != 0)
        discussion = co_await forge->comments().discussion(*topic, seen.viewer);
    if (!discussion)
        co_return failure(discussion);
    // As in the snapshot, where a reply has lost its preamble.
    linkReplies(*discussion, *topic);
    const auto then = findComment(seen.topic, seen.discussion, plan.task.commentId);
    const auto now = findComment(*topic, *discussion, plan.task.commentId);
    if (then && !now)
        co_return failure(Error::Kind::Conflict, Tr::tr("The comment was deleted after the seed was made."));
    if (then && now->body != then->body)
        co_return failure(Error::Kind::Conflict, Tr::tr("The comment was edited after the seed was made."), advice);
    co_return Result<>();
}

/// A pull request that the agent opened for an issue goes on with what was written there.
Task<bool> hasOutsidersOnItsIssue(ForgePtr forge, RunPlan plan)
{
    const Topic topic = plan.snapshot->topic;
    if (conversationKey(topic, plan.snapshot->viewer, plan.settings.agent) == topic.ref.key())
        co_return false;
    const TopicRef ref{topic.ref.repo, issueOfBranch(topic.pull->headRef).value_or(0)};
    const auto issue = co_await loadSnapshot(forge, ref);
    if (!issue)
        co_return issue.error().kind == Error::Kind::NotFound ? Result<bool>(true) : failure(issue);
    const auto strangers = co_await findStrangers(forge, {*issue, plan.settings});
    if (!strangers)
        co_return failure(strangers);
    co_return !strangers->isEmpty();
}

/// Empty for a branch that is trusted.
Task<QString> reasonToDistrust(ForgePtr forge, Topic topic, User poster)
{
    if (!topic.pull)
        co_return QString();
    if (topic.pull->isFromFork)
        co_return Tr::tr("The branch comes from a fork.");
    // An app is nobody's collaborator.
    if (poster.is(topic.author.login))
        co_return QString();
    const auto mayWrite = co_await forge->repositories().hasWriteAccess(topic.ref.repo, topic.author.login);
    if (!mayWrite)
        co_return failure(mayWrite);
    co_return *mayWrite ? QString()
                        : Tr::tr("Its author, %1, is not known to have write access.").arg(topic.author.login);
}

QString riskOfUntrustedBranch(const AgentSpec &agent)
{
    if (agent.sandbox.isOff)
        return Tr::tr("Its files can run code on this machine, with your rights, as soon as the agent "
                      "or your prepare command starts.");
    return Tr::tr("Its files can run code in the sandbox, where they can use the agent's key, as soon as "
                  "the agent or your prepare command starts.");
}

} // namespace

QString taskRefusal(const AgentSpec &agent, const AgentTask &task)
{
    if (const auto listed = requireListedPaths(agent.sandbox); !listed)
        return listed.error().text();
    if (!agent.model.isEmpty() && agent.speech != AgentSpec::Speech::Acp)
        return Tr::tr("%1 is a plain command, so Proofdeck cannot choose its model. Name the model in the command.")
            .arg(agent.name);
    if (!task.kind->needsTools || agent.takesTools())
        return {};
    return Tr::tr("%1 cannot review or triage. That takes Proofdeck's tools, which it gets only if its command has "
                  "{mcp_config}.")
        .arg(agent.name);
}

Result<RunPlan> planRun(const RuleContext &ruleContext, const SeedRequest &request, const QString &agentName)
{
    const auto agent = ruleContext.settings.program(agentName);
    if (!agent)
        return failure(agent);
    const auto seed = buildSeed(*ruleContext.snapshot, request);
    if (!seed)
        return failure(seed);
    if (const QString refusal = taskRefusal(*agent, request.task); !refusal.isEmpty())
        return failure(Error::Kind::Refused, refusal);
    return RunPlan{.snapshot = ruleContext.snapshot,
                   .task = request.task,
                   .policy = seed->policy,
                   .seed = seed->text,
                   .threads = seed->threads,
                   .isSoft = request.forecast.isSoft(),
                   .agent = *agent,
                   .settings = ruleContext.settings,
                   .hasOutsiders = !request.strangers.isEmpty()};
}

Result<RunPlan> planPrivateRun(const SnapshotPtr &snapshot, const Settings &settings, const AgentTask &task,
                               const Seed &seed, const QString &agentName)
{
    const auto agent = settings.program(agentName);
    if (!agent)
        return failure(agent);
    return RunPlan{.snapshot = snapshot,
                   .task = task,
                   .policy = seed.policy,
                   .seed = seed.text,
                   .agent = *agent,
                   .settings = settings};
}

Task<RunPlan> checkOnThisMachine(Services services, RunPlan plan)
{
    const auto agent = located(plan.agent);
    if (!agent)
        co_return failure(agent);
    plan.agent = *agent;
    if (!plan.model.isEmpty())
        plan.agent.model = plan.model;
    if (const QString refusal = taskRefusal(plan.agent, plan.task); !refusal.isEmpty())
        co_return failure(Error::Kind::Refused, refusal);
    if (plan.isSandboxProbed)
        co_return plan;
    if (const auto possible = co_await requireSandbox(services.network, plan.agent.sandbox); !possible)
        co_return failure(possible);
    plan.isSandboxProbed = true;
    co_return plan;
}

Task<CheckedPlan> checkPlan(Services services, RunPlan plan)
{
    auto runnable = co_await checkOnThisMachine(services, plan);
    if (!runnable)
        co_return failure(runnable);
    if (plan.snapshot->local)
        co_return CheckedPlan{*runnable};
    // The run will be theirs.
    if (const auto known = co_await identifyViewer(services); !known)
        co_return failure(known);

    const Topic topic = plan.snapshot->topic;
    const auto forge = co_await connectTo(services, topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto poster = co_await findPostingAccount(services, topic.ref.repo);
    if (!poster)
        co_return failure(poster);
    if (const auto unchanged = co_await requireUnchanged(*forge, plan); !unchanged)
        co_return failure(unchanged);
    if (plan.task.kind == runkinds::implement()) {
        if (const auto isFirst = co_await requireNoPullOfIssue(*forge, topic.ref); !isFirst)
            co_return failure(isFirst);
    }
    // A question's seed names no author, but its tools read what they wrote.
    if (plan.task.kind->isPrivate()) {
        const auto strangers = co_await findStrangers(*forge, {plan.snapshot, plan.settings});
        if (!strangers)
            co_return failure(strangers);
        runnable->hasOutsiders = !strangers->isEmpty();
    }
    const auto inherited = co_await hasOutsidersOnItsIssue(*forge, plan);
    if (!inherited)
        co_return failure(inherited);
    runnable->hasOutsiders = runnable->hasOutsiders || *inherited;
    const auto distrust = co_await reasonToDistrust(*forge, topic, poster->user);
    if (!distrust)
        co_return failure(distrust);
    if (!distrust->isEmpty() && !plan.isBranchAccepted)
        co_return failure(Error::Kind::NeedsConsent, *distrust + u' ' + riskOfUntrustedBranch(plan.agent));
    co_return CheckedPlan{*runnable, *forge, *poster, distrust->isEmpty()};
}

} // namespace proofdeck
