#include "app/agent/acprunner.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

constexpr int acpVersion = 1;
constexpr int signInNeeded = -32000;

QString toolInputText(const QJsonValue &input)
{
    if (input["command"_L1].isString())
        return input["command"_L1].toString();
    return input.toObject().isEmpty() ? QString()
                                      : QString::fromUtf8(QJsonDocument(input.toObject()).toJson()).trimmed();
}

QString toolResultText(const QJsonArray &content)
{
    QStringList parts;
    for (const QJsonValue item : content)
        parts.append(item["type"_L1] == "diff"_L1 ? item["path"_L1].toString()
                                                  : item["content"_L1]["text"_L1].toString());
    return withoutTerminalCodes(parts.join(u'\n').trimmed());
}

TranscriptEntry::Status toolStatus(const QString &status)
{
    using Status = TranscriptEntry::Status;
    static const QHash<QString, Status> statuses{{u"pending"_s, Status::Running},
                                                 {u"in_progress"_s, Status::Running},
                                                 {u"completed"_s, Status::Done},
                                                 {u"failed"_s, Status::Failed}};
    return statuses.value(status, Status::None);
}

Result<> judgeStop(const QString &agent, const QString &reason)
{
    if (reason == "end_turn"_L1)
        return {};
    const QHash<QString, QString> causes{{u"max_tokens"_s, Tr::tr("it ran out of tokens")},
                                         {u"max_turn_requests"_s, Tr::tr("it used up its requests to the model")},
                                         {u"refusal"_s, Tr::tr("it refused the task")}};
    return failure(Error::Kind::Agent,
                   Tr::tr("%1 did not finish: %2.").arg(agent, causes.value(reason, reason.left(100))));
}

} // namespace

AcpRunner::AcpRunner(Turn turn)
    : AgentRunner(std::move(turn))
    , m_rpc({[this](const QByteArray &line) { child().write(line); }, std::bind_front(&AcpRunner::askPermission, this),
             std::bind_front(&AcpRunner::noteUpdate, this)})
    , m_lines({std::bind_front(&JsonRpc::receive, &m_rpc), [this](const QByteArray &noise) { addNoise(noise); }})
{
}

void AcpRunner::answerPermission(int request, const QString &option)
{
    if (!m_questions.contains(request))
        return;
    const QJsonObject outcome = option.isEmpty() ? QJsonObject{{u"outcome"_s, u"cancelled"_s}}
                                                 : QJsonObject{{u"outcome"_s, u"selected"_s}, {u"optionId"_s, option}};
    m_rpc.answer(m_questions.take(request), {{u"outcome"_s, outcome}});
}

Result<> AcpRunner::launch()
{
    if (auto started = child().start({turn().agent.command, turn().scratch, turn().environment}); !started)
        return started;
    const QJsonObject client{{u"name"_s, u"Proofdeck"_s}, {u"version"_s, QStringLiteral(PROOFDECK_VERSION)}};
    call(u"initialize"_s,
         {{u"protocolVersion"_s, acpVersion}, {u"clientCapabilities"_s, QJsonObject()}, {u"clientInfo"_s, client}},
         [this](const QJsonObject &agent) {
             m_canLoad = agent["agentCapabilities"_L1]["loadSession"_L1].toBool();
             if (agent["protocolVersion"_L1] != acpVersion)
                 conclude(failure(
                     Error::Kind::Agent,
                     Tr::tr("%1 does not speak version 1 of the Agent Client Protocol.").arg(turn().agent.name)));
             else if (m_canLoad && !turn().session.isEmpty())
                 loadSession();
             else
                 newSession();
         });
    return {};
}

void AcpRunner::read(const QByteArray &bytes)
{
    if (const auto fed = m_lines.feed(bytes); !fed)
        conclude(fed);
}

Result<> AcpRunner::judgeEnding()
{
    Error error = endedBadly().error();
    if (child().status() == 0)
        error.advice = Tr::tr("It gave no answer; check that its command speaks the Agent Client Protocol.");
    return std::unexpected(error);
}

std::chrono::milliseconds AcpRunner::windDown()
{
    for (const int request : m_questions.keys())
        answerPermission(request, {});
    if (const QString session = std::exchange(m_promptedSession, {}); !session.isEmpty())
        m_rpc.notify(u"session/cancel"_s, {{u"sessionId"_s, session}});
    // It then stores the conversation and ends.
    child().closeInput();
    return 2s;
}

void AcpRunner::call(const QString &method, const QJsonObject &params,
                     const std::function<void(const QJsonObject &)> &done)
{
    m_rpc.call(method, params, [this, done](const JsonRpc::Reply &reply) {
        const QString &name = turn().agent.name;
        if (reply.errorCode == signInNeeded)
            conclude(failure(Error::Kind::AgentSignIn,
                             Tr::tr("%1 needs you to sign in: “%2”.").arg(name, reply.errorText.left(500)),
                             Tr::tr("Start it once in a terminal, and sign in there.")));
        else if (reply.errorCode)
            conclude(failure(Error::Kind::Agent, Tr::tr("%1 failed: “%2”.").arg(name, reply.errorText.left(500))));
        else if (!isConcluded())
            done(reply.result);
    });
}

QJsonObject AcpRunner::sessionParams() const
{
    const ToolLaunch &tools = turn().tools;
    QJsonArray environment;
    for (const auto &[name, value] : tools.environment.asKeyValueRange())
        environment.append(QJsonObject{{u"name"_s, name}, {u"value"_s, value}});
    const QJsonObject server{{u"name"_s, toolServerName},
                             {u"command"_s, tools.program},
                             {u"args"_s, QJsonArray::fromStringList(tools.arguments)},
                             {u"env"_s, environment}};
    return {{u"cwd"_s, turn().checkout}, {u"mcpServers"_s, QJsonArray{server}}};
}

void AcpRunner::loadSession()
{
    QJsonObject params = sessionParams();
    params.insert(u"sessionId"_s, turn().session);
    m_rpc.call(u"session/load"_s, params, [this](const JsonRpc::Reply &reply) {
        if (isConcluded())
            return;
        if (!reply.errorCode) {
            prompt(turn().session, turn().prompt);
            return;
        }
        emit said({TranscriptEntry::Kind::Warning,
                   Tr::tr("The agent no longer has the conversation, and starts a new one."), reply.errorText,
                   u"memory"_s});
        newSession();
    });
}

void AcpRunner::newSession()
{
    call(u"session/new"_s, sessionParams(), [this](const QJsonObject &session) {
        prompt(session["sessionId"_L1].toString(),
               turn().promptWithoutMemory.isEmpty() ? turn().prompt : turn().promptWithoutMemory);
    });
}

void AcpRunner::prompt(const QString &session, const QString &text)
{
    m_promptedSession = session;
    setSession(m_canLoad ? session : QString());
    const QJsonObject block{{u"type"_s, u"text"_s}, {u"text"_s, text}};
    call(u"session/prompt"_s, {{u"sessionId"_s, session}, {u"prompt"_s, QJsonArray{block}}},
         [this](const QJsonObject &ending) {
             m_promptedSession.clear();
             conclude(judgeStop(turn().agent.name, ending["stopReason"_L1].toString()));
         });
}

bool AcpRunner::askPermission(const QJsonValue &id, const QString &method, const QJsonObject &params)
{
    if (method != "session/request_permission"_L1 || isConcluded())
        return false;
    const QJsonValue tool = params["toolCall"_L1];
    const QString input = toolInputText(tool["rawInput"_L1]);
    ++m_lastQuestion;
    PermissionRequest request{m_lastQuestion, tool["title"_L1].toString(),
                              input.isEmpty() ? m_toolInputs.value(tool["toolCallId"_L1].toString()) : input};
    for (const QJsonValue option : params["options"_L1].toArray()) {
        const QString kind = option["kind"_L1].toString();
        request.options.append({option["optionId"_L1].toString(), option["name"_L1].toString(),
                                kind.startsWith("allow"_L1), kind.endsWith("always"_L1)});
    }
    m_questions.insert(request.id, id);
    emit permissionAsked(request);
    return true;
}

void AcpRunner::noteUpdate(const QString &method, const QJsonObject &params)
{
    if (method != "session/update"_L1 || m_promptedSession.isEmpty() || params["sessionId"_L1] != m_promptedSession)
        return;
    const QJsonObject update = params["update"_L1].toObject();
    const QString kind = update["sessionUpdate"_L1].toString();
    const QString key = update["messageId"_L1].toString(QString::number(m_toolCalls));
    const QString text = update["content"_L1]["text"_L1].toString();
    if (kind == "agent_message_chunk"_L1)
        addMessage(key, text);
    else if (kind == "agent_thought_chunk"_L1 && !text.isEmpty())
        emit said({TranscriptEntry::Kind::Thought, text, {}, key});
    else if (kind == "tool_call"_L1 || kind == "tool_call_update"_L1)
        noteToolCall(update);
}

void AcpRunner::noteToolCall(const QJsonObject &update)
{
    const QString id = update["toolCallId"_L1].toString();
    m_toolCalls += m_toolInputs.contains(id) ? 0 : 1;
    QString &input = m_toolInputs[id];
    const QString newInput = toolInputText(update["rawInput"_L1]);
    const bool hasNewInput = !newInput.isEmpty() && std::exchange(input, newInput) != newInput;
    const QString result = toolResultText(update["content"_L1].toArray());
    emit said({TranscriptEntry::Kind::Tool, update["title"_L1].toString(),
               hasNewInput || !result.isEmpty() ? QString(input + "\n\n"_L1 + result).trimmed() : QString(), id,
               toolStatus(update["status"_L1].toString())});
}

} // namespace proofdeck
