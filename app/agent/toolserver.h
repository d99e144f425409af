#pragma once

#include "app/agent/mcp.h"

#include <QLocalServer>
#include <QTemporaryDir>

namespace proofdeck {

/// How an agent starts its end of the tool server.
struct ToolLaunch
{
    QString program;
    QStringList arguments;
    QMap<QString, QString> environment;
    /// It holds the socket.
    QString folder;
    QStringList toolNames;
};

/// An MCP server for one turn. The agent starts a relay, which reaches it through a socket in a folder that only the
/// user can enter, and must first give a pass that only this turn's agent was told.
class ToolServer : public QObject
{
    Q_OBJECT

public:
    ToolServer(QJsonArray tools, McpTools::Handler handler);

    Result<ToolLaunch> listen();
    [[nodiscard]] bool wasReached() const { return m_wasReached; }

private:
    class Connection;

    McpTools m_tools;
    QByteArray m_pass;
    bool m_wasReached = false;
    QTemporaryDir m_folder;
    QLocalServer m_server;
};

} // namespace proofdeck
