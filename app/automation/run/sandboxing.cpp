#include "app/automation/run/sandboxing.h"

#include "app/automation/run/knownsecrets.h"
#include "app/sandbox/environment.h"

namespace proofdeck {

Result<SandboxPlan> planSandbox(const Services &services, const AgentSpec &program, const QString &folder)
{
    const auto tokens = forgeTokensOf(services);
    if (!tokens)
        return failure(tokens);
    const auto files = readAgentFiles(program.files);
    if (!files)
        return failure(files);
    return SandboxPlan{.program = program,
                       .agentFiles = *files,
                       .checkout = folder + "/worktree"_L1,
                       .folder = folder,
                       .hidden = {services.folders.config, services.folders.data, services.folders.cache},
                       .forgeTokens = *tokens};
}

Task<SandboxPtr> openSandboxFor(LiveRunPtr live, SandboxPlan plan)
{
    const auto sandbox = co_await Sandbox::open(live->lifetime(), plan);
    if (sandbox)
        QObject::connect(sandbox->get(), &Sandbox::hostRefused, live.get(), &LiveRun::noteRefusal);
    co_return sandbox;
}

Task<Worktree> withEnclosedGit(Worktree worktree, SandboxPlan plan)
{
    const SandboxPlan forGit = plan.forProgram({.sandbox = {.isOff = plan.program.sandbox.isOff}});
    const auto sandbox = co_await Sandbox::open(worktree.clone.lifetime, forGit);
    if (!sandbox)
        co_return failure(sandbox);
    worktree.enclose = [sandbox = *sandbox, folder = worktree.folder](const QStringList &command) {
        return sandbox->enclose(command, folder);
    };
    co_return worktree;
}

QString sandboxAccessText(const Services &services, AgentSpec agent, const AgentTask &task)
{
    const RunKind::Policies &policies = task.kind->policies;
    const RunPolicy *policy = policies.onIssue ? policies.onIssue : policies.onCheckout;
    QString reach = agent.sandbox.reachText(!policy || policy->checkout != RunPolicy::Checkout::ReadOnly);
    agent.environment.clear();
    // A token that cannot be read stops the run itself.
    QStringList names = givenVariables(agent, forgeTokensOf(services).value_or(Secrets())).keys();
    names.sort();
    if (agent.passedVariables.isEmpty())
        return reach;
    return reach + u' '
        + (names.isEmpty() ? Tr::tr("It gets none of your environment variables.")
                           : Tr::tr("It gets these environment variables: %1.").arg(names.join(", "_L1)));
}

Error withSandboxAdvice(Error error, const AgentSpec &agent, const QStringList &refusedHosts)
{
    QStringList advice{error.advice};
    const bool hasFailed = error.kind == Error::Kind::Agent || error.kind == Error::Kind::AgentSignIn;
    if (!refusedHosts.isEmpty() && (hasFailed || error.kind == Error::Kind::TimedOut))
        advice.append(Tr::tr("The sandbox refused %1; allow what the agent needs.").arg(refusedHosts.join(", "_L1)));
    else if (hasFailed && agent.sandbox.isOff)
        advice.append(Tr::tr("If it needs a variable of yours, list that under pass_env: for %1 in config.yaml.")
                          .arg(agent.name));
    else if (hasFailed)
        advice.append(
            Tr::tr("If it needs a file, a variable, a host or localhost:PORT, list that under sandbox: or pass_env: "
                   "for %1 in config.yaml.")
                .arg(agent.name));
    error.advice = advice.join(u' ').trimmed();
    return error;
}

} // namespace proofdeck
