#include "app/agent/toolserver.h"

#include "app/agent/jsonlines.h"
#include "app/agent/jsonrpc.h"
#include "app/system/childprocess.h"
#include "app/system/helper/helper.h"

#include <QDir>
#include <QLocalSocket>
#include <QUuid>

namespace proofdeck {

namespace {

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

/// A socket's path must fit in about a hundred bytes, which a long `TMPDIR` would not leave room for.
QString socketFolderTemplate()
{
    constexpr qsizetype longestFolder = 70;
    return (QFile::encodeName(QDir::tempPath()).size() <= longestFolder ? QDir::tempPath() : u"/tmp"_s)
        + "/proofdeck-XXXXXX"_L1;
}

} // namespace

class ToolServer::Connection : public QObject
{
public:
    Connection(ToolServer &server, QLocalSocket *socket)
        : QObject(socket)
        , m_server(server)
        , m_socket(socket)
        , m_rpc({[socket](const QByteArray &line) { socket->write(line); }, std::bind_front(&Connection::serve, this)})
        , m_lines({std::bind_front(&JsonRpc::receive, &m_rpc), [](const QByteArray &) {}})
    {
        connect(socket, &QIODevice::readyRead, this, &Connection::read);
        connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
    }

private:
    void read()
    {
        const QByteArray expected = m_server.m_pass + '\n';
        if (!m_isAdmitted && m_socket->bytesAvailable() < expected.size())
            return;
        m_isAdmitted = m_isAdmitted || m_socket->read(expected.size()) == expected;
        if (!m_isAdmitted || !m_lines.feed(m_socket->readAll()))
            m_socket->abort();
    }

    bool serve(const QJsonValue &id, const QString &method, const QJsonObject &params)
    {
        m_server.m_wasReached = true;
        if (method == "initialize"_L1)
            m_rpc.answer(id, mcpGreeting(params["protocolVersion"_L1].toString()));
        else if (method == "ping"_L1)
            m_rpc.answer(id, {});
        else if (method == "tools/list"_L1)
            m_rpc.answer(id, {{u"tools"_s, m_server.m_tools}});
        else if (method == "tools/call"_L1)
            whenDone(m_server.m_handler(params["name"_L1].toString(), params["arguments"_L1].toObject()), this,
                     [this, id](const Result<QString> &result) { m_rpc.answer(id, mcpResult(result)); });
        else
            return false;
        return true;
    }

    ToolServer &m_server;
    QLocalSocket *m_socket;
    JsonRpc m_rpc;
    JsonLines m_lines;
    bool m_isAdmitted = false;
};

ToolServer::ToolServer(QJsonArray tools, Handler handler)
    : m_tools(std::move(tools))
    , m_handler(std::move(handler))
    , m_pass(QUuid::createUuid().toByteArray(QUuid::Id128))
    , m_folder(socketFolderTemplate())
{
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket *socket = m_server.nextPendingConnection())
            new Connection(*this, socket);
    });
}

Result<ToolLaunch> ToolServer::listen()
{
    if (!m_folder.isValid() || !m_server.listen(m_folder.filePath(u"tools"_s)))
        return failure(Error::Kind::Storage,
                       Tr::tr("Cannot open a socket for the agent's tools: %1.")
                           .arg(m_folder.isValid() ? m_server.errorString() : m_folder.errorString()));
    return ToolLaunch{helperPath(),
                      {u"relay"_s},
                      {{QString::fromLatin1(toolSocketVariable), m_server.fullServerName()},
                       {QString::fromLatin1(toolPassVariable), QString::fromLatin1(m_pass)}}};
}

} // namespace proofdeck
