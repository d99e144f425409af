#pragma once

#include <QHash>
#include <QJsonObject>

#include <functional>

namespace proofdeck {

/// One end of a JSON-RPC 2.0 conversation, a message per line.
class JsonRpc
{
public:
    static constexpr int methodNotFound = -32601;

    struct Reply
    {
        QJsonObject result;
        std::optional<int> errorCode;
        QString errorText;
    };

    struct Handlers
    {
        std::function<void(const QByteArray &)> write;
        /// Answers now or later. False for an unknown method, which is then refused.
        std::function<bool(const QJsonValue &id, const QString &method, const QJsonObject &params)> request;
        std::function<void(const QString &method, const QJsonObject &params)> notification;
    };

    explicit JsonRpc(Handlers handlers) : m_handlers(std::move(handlers)) {}

    void receive(const QJsonObject &message);

    void call(const QString &method, const QJsonObject &params, std::function<void(const Reply &)> done);
    void notify(const QString &method, const QJsonObject &params) const;
    void answer(const QJsonValue &id, const QJsonObject &result) const;
    void refuse(const QJsonValue &id, int code, const QString &message) const;

private:
    void send(QJsonObject message) const;

    Handlers m_handlers;
    QHash<int, std::function<void(const Reply &)>> m_calls;
    int m_lastId = 0;
};

} // namespace proofdeck
