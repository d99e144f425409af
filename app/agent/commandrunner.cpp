#include "app/agent/commandrunner.h"

#include <QFile>
#include <QJsonDocument>

namespace proofdeck {

namespace {

/// Linux takes no longer argument.
constexpr qsizetype longestArgument = (qsizetype(128) << 10) - 1;

} // namespace

CommandRunner::CommandRunner(Turn turn)
    : AgentRunner(std::move(turn))
    , m_lines({std::bind_front(&CommandRunner::noteEvent, this), [this](const QByteArray &noise) { addNoise(noise); }})
{
}

Result<> CommandRunner::launch()
{
    static const QRegularExpression placeholder(uR"(\{seed\}|\{mcp_config\})"_s);
    const AgentSpec &agent = turn().agent;
    const QString prompt = turn().promptWithoutMemory.isEmpty() ? turn().prompt : turn().promptWithoutMemory;
    const auto toolConfig = agent.takesTools() ? writeToolConfig() : QString();
    if (!toolConfig)
        return failure(toolConfig);
    QStringList command;
    for (const QString &word : agent.command) {
        command.append(replaceMatches(word, placeholder, [&](const QRegularExpressionMatch &match) {
            return match.captured() == seedPlaceholder ? prompt : *toolConfig;
        }));
        if (command.last().contains(QChar::Null) || command.last().toUtf8().size() > longestArgument)
            return failure(
                Error::Kind::BadInput,
                Tr::tr("The seed (the agent's prompt) is over 128 KiB or holds a NUL, so it cannot be an argument."),
                Tr::tr("Edit it, or take {seed} out of the agent's command to send it on standard input."));
    }
    if (auto started = startProgram(command, turn().checkout); !started)
        return started;
    if (!agent.hasArgument(seedPlaceholder))
        child().write(prompt.toUtf8());
    child().closeInput();
    return {};
}

void CommandRunner::read(const QByteArray &bytes)
{
    if (turn().agent.speech == AgentSpec::Speech::Text)
        addMessage({}, withoutTerminalCodes(m_decoder(bytes)));
    else if (const auto fed = m_lines.feed(bytes); !fed)
        conclude(fed);
}

Result<> CommandRunner::judgeEnding()
{
    m_lines.finish();
    if (const auto &reported = m_stream.reportedError())
        return failure(Error::Kind::Agent, Tr::tr("%1 failed: “%2”.").arg(turn().agent.name, reported->right(500)));
    if (child().status() != 0)
        return endedBadly();
    if (turn().agent.speech == AgentSpec::Speech::StreamJson && !m_stream.hasEvents())
        return failure(Error::Kind::Agent, Tr::tr("%1 printed no stream-json.").arg(turn().agent.name),
                       Tr::tr("If it prints plain text, set its output to text."));
    return {};
}

Result<QString> CommandRunner::writeToolConfig() const
{
    const ToolLaunch &tools = turn().tools;
    QJsonObject environment;
    for (const auto &[name, value] : tools.environment.asKeyValueRange())
        environment.insert(name, value);
    const QJsonObject server{{u"command"_s, tools.program},
                             {u"args"_s, QJsonArray::fromStringList(tools.arguments)},
                             {u"env"_s, environment}};
    const QJsonObject config{{u"mcpServers"_s, QJsonObject{{toolServerName, server}}}};
    QFile file(turn().sandbox->scratch() + "/mcp.json"_L1);
    if (!file.open(QIODevice::WriteOnly) || file.write(QJsonDocument(config).toJson()) < 0 || !file.flush())
        return failure(Error::Kind::Storage, Tr::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString()));
    return file.fileName();
}

void CommandRunner::noteEvent(const QJsonObject &event)
{
    // Claude Code's print mode.
    if (const QJsonValue cost = event["total_cost_usd"_L1]; cost.isDouble())
        emit reported({.cost = cost.toDouble(), .currency = u"USD"_s});
    for (const TranscriptEntry &part : m_stream.read(event)) {
        if (part.kind == TranscriptEntry::Kind::Message)
            addMessage(part.key, part.text);
        else
            emit said(part);
    }
}

} // namespace proofdeck
