#include "app/agent/jsonrpc.h"

#include "models/domain/text.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

JsonRpc::Reply readRpcReply(const QJsonObject &message)
{
    const QJsonValue error = message["error"_L1];
    if (!error.isObject())
        return {message["result"_L1].toObject()};
    // The message is often only “Internal error”, with the cause in the data.
    const QJsonValue data = error["data"_L1];
    const QString cause = data.toString(data["details"_L1].toString(data["message"_L1].toString()));
    const QString text = error["message"_L1].toString();
    return {{}, error["code"_L1].toInt(), text.contains(cause) ? text : text + ": "_L1 + cause};
}

} // namespace

void JsonRpc::receive(const QJsonObject &message)
{
    // Each side numbers its own requests, so only the method tells a request from a reply.
    const QJsonValue id = message["id"_L1];
    const QString method = message["method"_L1].toString();
    const QJsonObject params = message["params"_L1].toObject();
    if (method.isEmpty()) {
        if (const auto done = m_calls.take(id.toInt()))
            done(readRpcReply(message));
    } else if (id.isUndefined() || id.isNull()) {
        if (m_handlers.notification)
            m_handlers.notification(method, params);
    } else if (!m_handlers.request(id, method, params)) {
        refuse(id, methodNotFound, u"Method not found"_s);
    }
}

void JsonRpc::call(const QString &method, const QJsonObject &params, std::function<void(const Reply &)> done)
{
    ++m_lastId;
    m_calls.insert(m_lastId, done);
    send({{u"id"_s, m_lastId}, {u"method"_s, method}, {u"params"_s, params}});
}

void JsonRpc::notify(const QString &method, const QJsonObject &params) const
{
    send({{u"method"_s, method}, {u"params"_s, params}});
}

void JsonRpc::answer(const QJsonValue &id, const QJsonObject &result) const
{
    send({{u"id"_s, id}, {u"result"_s, result}});
}

void JsonRpc::refuse(const QJsonValue &id, int code, const QString &message) const
{
    send({{u"id"_s, id}, {u"error"_s, QJsonObject{{u"code"_s, code}, {u"message"_s, message}}}});
}

void JsonRpc::send(QJsonObject message) const
{
    message.insert(u"jsonrpc"_s, u"2.0"_s);
    m_handlers.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
}

} // namespace proofdeck
