#include "app/automation/agenttrial.h"

#include "app/agent/agentrunner.h"
#include "app/automation/agentenvironment.h"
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

Task<QString> tryAgent(Services services, LifetimePtr lifetime, AgentSpec agent)
{
    const auto found = located(agent);
    if (!found)
        co_return failure(found);
    const QTemporaryDir checkout;
    const QTemporaryDir scratch;
    for (const QTemporaryDir *folder : {&checkout, &scratch}) {
        if (!folder->isValid())
            co_return failure(Error::Kind::Storage,
                              Tr::tr("Cannot make a folder in %1: %2.").arg(QDir::tempPath(), folder->errorString()));
    }
    ToolServer server({toolListing(toolsFor(RunKind::Conversation).first())}, refuseInTrial);
    const auto tools = server.listen();
    if (!tools)
        co_return failure(tools);
    const auto runner = AgentRunner::make({.agent = *found,
                                           .prompt = fillTemplate(u"trial"_s),
                                           .checkout = checkout.path(),
                                           .scratch = scratch.path(),
                                           .environment = agentEnvironment(services),
                                           .tools = *tools,
                                           .timeLimit = std::chrono::minutes(2)});
    QObject::connect(runner.get(), &AgentRunner::permissionAsked, runner.get(), [&](const PermissionRequest &request) {
        runner->answerPermission(request.id, request.once(false));
    });
    if (const auto started = runner->start(); !started)
        co_return failure(started);
    co_await lifetime->until(runner.get(), &AgentRunner::finished);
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
        co_return Tr::tr("%1 answered, and connected to the forge tools.").arg(agent.name);
    co_return agent.takesTools()
        ? Tr::tr("%1 answered, but never connected to the forge tools. It can reply and edit, but not review or label.")
              .arg(agent.name)
        : Tr::tr(
              "%1 answered. Without {mcp_config} in its command it has no forge tools, so it cannot review or triage.")
              .arg(agent.name);
}

} // namespace proofdeck
