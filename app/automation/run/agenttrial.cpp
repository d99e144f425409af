#include "app/automation/run/agenttrial.h"

#include "app/agent/agentrunner.h"
#include "app/automation/run/offeredmodels.h"
#include "app/automation/run/sandboxing.h"
#include "app/sandbox/agentsecrets.h"
#include "app/sandbox/bubblewrap.h"
#include "models/rules/seedtext.h"
#include "models/rules/tools.h"

#include <QDir>

namespace proofdeck {

namespace {

Task<QString> refuseInTrial(QString /*name*/, QJsonObject /*arguments*/)
{
    co_return failure(Error::Kind::Forbidden, u"This is only a test of the connection."_s);
}

} // namespace

Result<AgentSpec> located(AgentSpec agent)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"PATH"_s, agent.environment.value(u"PATH"_s, environment.value(u"PATH"_s)));
    const QString program = findProgram(agent.command.value(0), environment);
    if (program.isEmpty() && agent.command.value(0).contains(u'/') && QFileInfo::exists(agent.command.first()))
        return failure(Error::Kind::NoAgent, Tr::tr("%1 is not executable.").arg(agent.command.first()),
                       Tr::tr("Make it so with chmod +x."));
    if (program.isEmpty())
        return failure(
            Error::Kind::NoAgent,
            Tr::tr("The agent %1 needs the program “%2”, which was not found.").arg(agent.name, agent.command.value(0)),
            Tr::tr("Install it, or give its full path."));
    agent.command.first() = program;
    return agent;
}

namespace {

Task<QString> runTrial(Services services, LifetimePtr lifetime, AgentSpec agent, SandboxPtr sandbox, QString checkout)
{
    ToolServer server({toolListing(toolsFor(*runpolicies::conversation()).first())}, refuseInTrial);
    const auto tools = server.listen();
    if (!tools)
        co_return failure(tools);
    const auto runner = AgentRunner::make({.agent = agent,
                                           .prompt = fillTemplate(u"trial"_s),
                                           .checkout = checkout,
                                           .sandbox = sandbox,
                                           .tools = *tools,
                                           .timeLimit = std::chrono::minutes(2)});
    QObject::connect(runner.get(), &AgentRunner::permissionAsked, runner.get(), [&](const PermissionRequest &request) {
        runner->answerPermission(request.id, request.once(false));
    });
    if (const auto started = runner->start(); !started)
        co_return failure(started);
    co_await lifetime->until(runner.get(), &AgentRunner::finished);
    noteOfferedModels(services, agent.name, runner->models());
    if (const auto kept = sandbox->keepSignIn(); !kept)
        co_return failure(kept);
    const auto output = runner->result();
    if (!output)
        co_return failure(output);

    // Some agents report a model's error as their answer.
    static const QRegularExpression expected(uR"(\bOK\b)"_s, QRegularExpression::CaseInsensitiveOption);
    const QString answer = output->messages.join(u' ').simplified();
    if (!answer.contains(expected))
        co_return failure(
            Error::Kind::Agent,
            answer.isEmpty()
                ? Tr::tr("%1 started, but gave no answer.").arg(agent.name)
                : Tr::tr("%1 was asked to say OK, and said: “%2”").arg(agent.name, cutAtCharacter(answer, 300)));
    if (server.wasReached())
        co_return Tr::tr("%1 answered, and connected to Proofdeck's tools for reviews, comments and labels.")
            .arg(agent.name);
    co_return agent.takesTools() ? Tr::tr("%1 answered, but never connected to Proofdeck's tools. It can reply and "
                                          "edit files, but not write a review or change labels.")
                                       .arg(agent.name)
                                 : Tr::tr("%1 answered. It cannot review or triage, because it gets Proofdeck's tools "
                                          "only if its command has {mcp_config}.")
                                       .arg(agent.name);
}

} // namespace

Task<QString> tryAgent(Services services, LifetimePtr lifetime, AgentSpec agent)
{
    const auto found = located(agent);
    if (!found)
        co_return failure(found);
    const QTemporaryDir folder;
    const auto plan = planSandbox(services, *found, folder.path());
    if (!plan)
        co_return failure(plan);
    auto secrets = agentSecrets(plan->program, plan->agentFiles);
    if (!secrets)
        co_return failure(secrets);
    secrets->add(plan->forgeTokens);
    if (const auto possible = co_await requireSandbox(lifetime, agent.sandbox); !possible)
        co_return failure(possible);
    if (!folder.isValid() || !QDir().mkpath(plan->checkout))
        co_return failure(Error::Kind::Storage,
                          Tr::tr("Cannot make a folder in %1: %2.").arg(QDir::tempPath(), folder.errorString()));
    const auto sandbox = co_await Sandbox::open(lifetime, *plan);
    if (!sandbox)
        co_return failure(sandbox);
    QStringList refusedHosts;
    const QObject listener;
    QObject::connect(sandbox->get(), &Sandbox::hostRefused, &listener, [&](const Endpoint &host) {
        if (!refusedHosts.contains(host.text()))
            refusedHosts.append(host.text());
    });
    auto verdict = co_await runTrial(services, lifetime, *found, *sandbox, plan->checkout);
    if (verdict)
        co_return verdict;
    verdict.error().message = secrets->masked(verdict.error().message);
    co_return std::unexpected(withSandboxAdvice(verdict.error(), agent, refusedHosts));
}

} // namespace proofdeck
