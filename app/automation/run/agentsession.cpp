#include "app/automation/run/agentsession.h"

#include "app/agent/agentrunner.h"
#include "app/automation/run/offeredmodels.h"
#include "app/automation/run/sandboxing.h"
#include "app/store/runstore.h"
#include "models/domain/json.h"
#include "models/rules/tools.h"

namespace proofdeck {

namespace {

void connectRunner(AgentRunner &runner, LiveRun &live, const RunPlan &plan, const QString &checkout)
{
    QObject::connect(&runner, &AgentRunner::said, &live, [&live, checkout](TranscriptEntry part) {
        if (part.kind == TranscriptEntry::Kind::Tool)
            part.text.remove(checkout + u'/');
        live.note(part);
    });
    // What an agent can do that cannot write is bounded by the sandbox, so nobody need be asked.
    const bool onlyReads = plan.policy->checkout == RunPolicy::Checkout::ReadOnly;
    QObject::connect(&runner, &AgentRunner::permissionAsked, &live,
                     [&live, onlyReads, isAttended = plan.isAttended,
                      isSandboxed = !plan.agent.sandbox.isOff](const PermissionRequest &question) {
                         live.ask(question);
                         if (!isAttended || onlyReads)
                             live.answer(question.id, question.once(isSandboxed && !(onlyReads && question.isEdit)));
                     });
    QObject::connect(&runner, &AgentRunner::reported, &live, &LiveRun::noteReport);
    QObject::connect(&live, &LiveRun::answered, &runner, &AgentRunner::answerPermission);
    QObject::connect(live.lifetime().get(), &Lifetime::closing, &runner, &AgentRunner::cancel);
}

/// The agent may have renewed its token, which revokes the one in the user's own file.
Result<> keepRenewedSignIn(LiveRun &live, const Sandbox &sandbox)
{
    const auto renewed = sandbox.signInSecrets();
    if (!renewed)
        return failure(renewed);
    live.addSecrets(*renewed);
    return sandbox.keepSignIn();
}

} // namespace

Task<QStringList> runAgentSession(LiveRunPtr live, CheckedPlan checked, TurnFolder turnFolder, ToolContextPtr tools,
                                  QString promptWithoutMemory)
{
    const RunPlan &plan = checked.plan;
    ToolServer server(jsonList(toolsFor(*plan.policy), toolListing), std::bind_front(callTool, tools));
    const auto launch = server.listen();
    if (!launch)
        co_return failure(launch);
    const RunStore store(live->services().database);
    const QString checkout = turnFolder.worktree.folder;
    const auto session = store.session(checkout, plan.agent.name);
    if (!session)
        co_return failure(session);
    if (live->lifetime()->isClosed())
        co_return cancelled();

    // What a branch that is not trusted leaves in a conversation would be loaded again.
    const bool remembers = checked.isBranchTrusted;
    const auto runner = AgentRunner::make({plan.agent, plan.seed, remembers ? *session : QString(), promptWithoutMemory,
                                           checkout, turnFolder.sandbox, *launch, plan.settings.turnLimit});
    connectRunner(*runner, *live, plan, checkout);
    const QString starting = plan.agent.sandbox.isOff ? Tr::tr("Starting %1 without a sandbox") : Tr::tr("Starting %1");
    live->step(u"agent"_s, starting.arg(plan.agent.name));
    if (const auto started = runner->start(); !started)
        co_return failure(started);
    co_await live->services().network->until(runner.get(), &AgentRunner::finished);

    live->dropQuestions();
    noteOfferedModels(live->services(), plan.agent.name, runner->models());
    if (const auto kept = keepRenewedSignIn(*live, *turnFolder.sandbox); !kept)
        live->warn(u"sign-in"_s, Tr::tr("The agent may have to be signed in again."), kept.error().message);
    if (remembers && !runner->session().isEmpty()) {
        if (const auto kept = store.setSession(checkout, plan.agent.name, runner->session()); !kept)
            live->warn(u"memory"_s, Tr::tr("The agent will not remember this turn."), kept.error().message);
    }

    auto output = runner->result();
    if (!output)
        co_return std::unexpected(withSandboxAdvice(output.error(), plan.agent, live->run().refusedHosts));
    if (plan.agent.takesTools() && !plan.task.kind->isPrivate() && !server.wasReached())
        live->warn(u"tools"_s,
                   Tr::tr("%1 never connected to Proofdeck's tools, so it could not look up issues, write a review or "
                          "change labels.")
                       .arg(plan.agent.name));
    // A program that echoes its prompt must not have markers in other people's text taken for its reply.
    for (QString &message : output->messages)
        message.remove(promptWithoutMemory.trimmed()).remove(plan.seed.trimmed()).remove(checkout + u'/');
    co_return output->messages;
}

} // namespace proofdeck
