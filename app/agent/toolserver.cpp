#include "app/agent/toolserver.h"

#include "app/agent/logging.h"
#include "app/system/childprocess.h"
#include "app/system/helpervariables.h"

#include <QLocalSocket>
#include <QUuid>

namespace proofdeck {

class ToolServer::Connection : public QObject
{
public:
    Connection(ToolServer &server, QLocalSocket *socket) : QObject(socket), m_server(server), m_socket(socket)
    {
        connect(socket, &QIODevice::readyRead, this, &Connection::read);
        connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
    }

private:
    void read()
    {
        constexpr qsizetype longestLine = qsizetype(32) << 20;
        const QByteArray expected = m_server.m_pass + '\n';
        if (!m_isAdmitted && m_socket->bytesAvailable() < expected.size())
            return;
        m_isAdmitted = m_isAdmitted || m_socket->read(expected.size()) == expected;
        while (m_isAdmitted && m_socket->bytesAvailable() > 0) {
            m_line += m_socket->readLine();
            if (m_line.endsWith('\n'))
                serve(std::exchange(m_line, {}));
        }
        if (!m_isAdmitted || m_line.size() > longestLine || m_socket->bytesToWrite() > longestLine) {
            qCDebug(lcAgent) << "dropped a connection to the tools:" << (m_isAdmitted ? "too much data" : "wrong pass");
            m_socket->abort();
        }
    }

    void serve(const QByteArray &line)
    {
        m_server.m_wasReached = true;
        whenDone(answerMcp(m_server.m_tools, line), this, [this](const QByteArray &answer) {
            if (m_socket->isWritable())
                m_socket->write(answer);
        });
    }

    ToolServer &m_server;
    QLocalSocket *m_socket;
    QByteArray m_line;
    bool m_isAdmitted = false;
};

ToolServer::ToolServer(QJsonArray tools, McpTools::Handler handler)
    : m_tools{std::move(tools), std::move(handler)}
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
    QStringList names;
    for (const QJsonValue tool : std::as_const(m_tools.listing))
        names.append(tool["name"_L1].toString());
    return ToolLaunch{helperPath(),
                      {u"relay"_s},
                      {{QString::fromLatin1(toolSocketVariable), m_server.fullServerName()},
                       {QString::fromLatin1(toolPassVariable), QString::fromLatin1(m_pass)}},
                      m_folder.path(),
                      names};
}

} // namespace proofdeck
