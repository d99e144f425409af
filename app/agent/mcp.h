#pragma once

#include "app/system/task.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

inline constexpr QLatin1StringView toolServerName("forge");

struct McpTools
{
    /// An error goes to the agent as the tool's failed result.
    using Handler = std::function<Task<QString>(const QString &name, const QJsonObject &arguments)>;

    /// As `tools/list` gives them.
    QJsonArray listing;
    Handler handler;
};

/// An MCP server's answer to one line, with its line feed: to a request, a batch, or what is neither. Empty if the
/// line calls for none.
QCoro::Task<QByteArray> answerMcp(McpTools tools, QByteArray line);

} // namespace proofdeck
