#include "app/agent/mcp.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

enum class RpcError : int { Parse = -32700, InvalidRequest = -32600, MethodNotFound = -32601 };

QJsonObject rpcAnswer(const QJsonValue &id, const QJsonObject &result)
{
    return {{u"jsonrpc"_s, u"2.0"_s}, {u"id"_s, id}, {u"result"_s, result}};
}

QJsonObject rpcRefusal(const QJsonValue &id, RpcError error, const QString &message)
{
    return {{u"jsonrpc"_s, u"2.0"_s},
            {u"id"_s, id},
            {u"error"_s, QJsonObject{{u"code"_s, static_cast<int>(error)}, {u"message"_s, message}}}};
}

QJsonObject mcpGreeting(const QString &askedVersion)
{
    static const QStringList versions{u"2025-11-25"_s, u"2025-06-18"_s, u"2025-03-26"_s, u"2024-11-05"_s};
    return {
        {u"protocolVersion"_s, versions.contains(askedVersion) ? askedVersion : versions.first()},
        {u"capabilities"_s, QJsonObject{{u"tools"_s, QJsonObject()}}},
        {u"serverInfo"_s, QJsonObject{{u"name"_s, toolServerName}, {u"version"_s, QStringLiteral(PROOFDECK_VERSION)}}}};
}

QJsonObject mcpResult(const Result<QString> &result)
{
    const QJsonObject text{{u"type"_s, u"text"_s}, {u"text"_s, result ? *result : result.error().text()}};
    return {{u"content"_s, QJsonArray{text}}, {u"isError"_s, !result}};
}

/// Empty for a notification, and for a reply, since we ask nothing.
QCoro::Task<QJsonObject> answerMcpMessage(McpTools tools, QJsonValue message)
{
    const QJsonValue id = message["id"_L1];
    const QJsonValue method = message["method"_L1];
    const QJsonValue params = message["params"_L1];
    const bool hasId = id.isString() || id.isDouble();
    const bool isReply = !message["result"_L1].isUndefined() || !message["error"_L1].isUndefined();
    if (method.isString() ? id.isUndefined() : isReply)
        co_return QJsonObject();
    if (!method.isString() || !hasId)
        co_return rpcRefusal(hasId ? id : QJsonValue(), RpcError::InvalidRequest, u"Invalid Request"_s);
    if (method == "initialize"_L1)
        co_return rpcAnswer(id, mcpGreeting(params["protocolVersion"_L1].toString()));
    if (method == "ping"_L1)
        co_return rpcAnswer(id, {});
    if (method == "tools/list"_L1)
        co_return rpcAnswer(id, {{u"tools"_s, tools.listing}});
    if (method != "tools/call"_L1)
        co_return rpcRefusal(id, RpcError::MethodNotFound, u"Method not found"_s);
    const auto result = co_await tools.handler(params["name"_L1].toString(), params["arguments"_L1].toObject());
    co_return rpcAnswer(id, mcpResult(result));
}

template<typename Json>
QByteArray asJsonLine(const Json &json)
{
    return json.isEmpty() ? QByteArray() : QByteArray(QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n');
}

} // namespace

QCoro::Task<QByteArray> answerMcp(McpTools tools, QByteArray line)
{
    constexpr qsizetype largestBatch = 100;
    if (line.trimmed().isEmpty())
        co_return QByteArray();
    const QJsonDocument json = QJsonDocument::fromJson(line);
    if (json.isNull())
        co_return asJsonLine(rpcRefusal({}, RpcError::Parse, u"Parse error"_s));
    if (json.isObject()) {
        const QJsonObject answer = co_await answerMcpMessage(tools, json.object());
        co_return asJsonLine(answer);
    }
    // The revision 2025-03-26 requires batches.
    const QJsonArray batch = json.array();
    if (batch.isEmpty() || batch.size() > largestBatch)
        co_return asJsonLine(rpcRefusal({}, RpcError::InvalidRequest, u"A batch holds 1 to 100 messages"_s));
    QJsonArray answers;
    for (const QJsonValue message : batch) {
        if (const QJsonObject answer = co_await answerMcpMessage(tools, message); !answer.isEmpty())
            answers.append(answer);
    }
    co_return asJsonLine(answers);
}

} // namespace proofdeck
