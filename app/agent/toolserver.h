#pragma once

#include "app/system/task.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QLocalServer>
#include <QTemporaryDir>

namespace proofdeck {

inline constexpr QLatin1StringView toolServerName("forge");

/// How an agent starts its end of the tool server.
struct ToolLaunch
{
    QString program;
    QStringList arguments;
    QMap<QString, QString> environment;
};

/// An MCP server for one turn. The agent starts a relay, which reaches it through a socket in a folder that only the
/// user can enter, and must first give a pass that only this turn's agent was told.
class ToolServer : public QObject
{
    Q_OBJECT

public:
    /// An error goes to the agent as the tool's failed result.
    using Handler = std::function<Task<QString>(const QString &name, const QJsonObject &arguments)>;

    /// `tools` as `tools/list` gives them.
    ToolServer(QJsonArray tools, Handler handler);

    Result<ToolLaunch> listen();
    [[nodiscard]] bool wasReached() const { return m_wasReached; }

private:
    class Connection;

    QJsonArray m_tools;
    Handler m_handler;
    QByteArray m_pass;
    bool m_wasReached = false;
    QTemporaryDir m_folder;
    QLocalServer m_server;
};

} // namespace proofdeck
