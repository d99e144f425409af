#include "app/agent/acprunner.h"

#include <QJsonArray>

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

constexpr int acpVersion = 1;
constexpr int signInNeeded = -32000;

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
    // In an empty folder, so that no file of the checkout runs before the agent is asked.
    if (auto started = startProgram(turn().agent.command, turn().sandbox->scratch()); !started)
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
             else
                 openSession();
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
        if (reply.errorCode == signInNeeded && signInWithKey())
            return;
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

bool AcpRunner::signInWithKey()
{
    const KeySignIn &signIn = turn().agent.keySignIn;
    const bool hasKey = std::ranges::any_of(signIn.variables, [this](const QString &variable) {
        return !turn().sandbox->environment().value(variable).isEmpty();
    });
    if (!hasKey || isConcluded() || !m_promptedSession.isEmpty() || std::exchange(m_hasUsedKey, true))
        return false;
    call(u"authenticate"_s, {{u"methodId"_s, signIn.method}}, [this](const QJsonObject &) { openSession(); });
    return true;
}

void AcpRunner::openSession()
{
    if (m_canLoad && !turn().session.isEmpty())
        loadSession();
    else
        newSession();
}

void AcpRunner::loadSession()
{
    QJsonObject params = sessionParams();
    params.insert(u"sessionId"_s, turn().session);
    m_rpc.call(u"session/load"_s, params, [this](const JsonRpc::Reply &reply) {
        if (isConcluded() || (reply.errorCode == signInNeeded && signInWithKey()))
            return;
        if (!reply.errorCode) {
            chooseModel(reply.result, turn().session, turn().prompt);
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
        chooseModel(session, session["sessionId"_L1].toString(),
                    turn().promptWithoutMemory.isEmpty() ? turn().prompt : turn().promptWithoutMemory);
    });
}

void AcpRunner::chooseModel(const QJsonObject &opened, const QString &session, const QString &text)
{
    m_models = acp::readModelChoice(opened);
    const QString &wanted = turn().agent.model;
    if (!wanted.isEmpty() && !m_models.offered.contains(wanted)) {
        constexpr qsizetype mostNamed = 30;
        conclude(failure(Error::Kind::BadInput,
                         Tr::tr("%1 does not offer the model “%2”.").arg(turn().agent.name, wanted),
                         m_models.offered.isEmpty()
                             ? Tr::tr("It offers no choice; set the model in its own settings.")
                             : Tr::tr("Choose one of %1.").arg(m_models.offered.mid(0, mostNamed).join(", "_L1))));
        return;
    }
    m_report.model = wanted.isEmpty() ? m_models.current : wanted;
    emit reported(m_report);
    const auto goOn = [this, session, text](const QJsonObject &) { prompt(session, text); };
    if (m_report.model == m_models.current)
        goOn({});
    else if (m_models.option.isEmpty())
        call(u"session/set_model"_s, {{u"sessionId"_s, session}, {u"modelId"_s, wanted}}, goOn);
    else
        call(u"session/set_config_option"_s,
             {{u"sessionId"_s, session}, {u"configId"_s, m_models.option}, {u"value"_s, wanted}}, goOn);
}

void AcpRunner::prompt(const QString &session, const QString &text)
{
    m_promptedSession = session;
    setSession(m_canLoad ? session : QString());
    const QJsonObject block{{u"type"_s, u"text"_s}, {u"text"_s, text}};
    call(u"session/prompt"_s, {{u"sessionId"_s, session}, {u"prompt"_s, QJsonArray{block}}},
         [this](const QJsonObject &ending) {
             m_promptedSession.clear();
             m_report.tokens = ending["usage"_L1]["totalTokens"_L1].toInteger(m_report.tokens);
             emit reported(m_report);
             conclude(acp::judgeStop(turn().agent.name, ending["stopReason"_L1].toString()));
         });
}

bool AcpRunner::askPermission(const QJsonValue &id, const QString &method, const QJsonObject &params)
{
    if (method != "session/request_permission"_L1 || isConcluded())
        return false;
    const QJsonObject asked = params["toolCall"_L1].toObject();
    const QJsonObject tool = acp::updatedToolCall(m_toolCalls.value(asked["toolCallId"_L1].toString()), asked);
    PermissionRequest request = acp::readPermissionRequest(tool, params["options"_L1].toArray(), turn().checkout);
    request.id = ++m_lastQuestion;
    m_questions.insert(request.id, id);
    // They only read or propose, and the policy has its own checks.
    if (acp::callsOwnTool(tool, turn().tools.toolNames) && !request.once(true).isEmpty())
        answerPermission(request.id, request.once(true));
    else
        emit permissionAsked(request);
    return true;
}

void AcpRunner::noteUpdate(const QString &method, const QJsonObject &params)
{
    if (method != "session/update"_L1 || m_promptedSession.isEmpty() || params["sessionId"_L1] != m_promptedSession)
        return;
    const QJsonObject update = params["update"_L1].toObject();
    const QString kind = update["sessionUpdate"_L1].toString();
    const QString key = update["messageId"_L1].toString(QString::number(m_toolCalls.size()));
    const QString text = update["content"_L1]["text"_L1].toString();
    if (kind == "agent_message_chunk"_L1)
        addMessage(key, text);
    else if (kind == "agent_thought_chunk"_L1 && !text.isEmpty())
        emit said({TranscriptEntry::Kind::Thought, text, {}, key});
    else if (kind == "tool_call"_L1 || kind == "tool_call_update"_L1)
        noteToolCall(update);
    else if (acp::readReport(update, m_report))
        emit reported(m_report);
}

void AcpRunner::noteToolCall(const QJsonObject &update)
{
    const QString id = update["toolCallId"_L1].toString();
    QJsonObject &call = m_toolCalls[id];
    const QString earlierInput = acp::toolInputText(call);
    call = acp::updatedToolCall(call, update);
    const QString input = acp::toolInputText(call);
    const bool hasNewInput = input != earlierInput;
    const QString result = acp::toolResultText(update["content"_L1].toArray());
    emit said({TranscriptEntry::Kind::Tool, update["title"_L1].toString(),
               hasNewInput || !result.isEmpty() ? QString(input + "\n\n"_L1 + result).trimmed() : QString(), id,
               acp::toolStatus(update["status"_L1].toString())});
}

} // namespace proofdeck
