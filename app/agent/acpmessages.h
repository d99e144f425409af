#pragma once

#include "models/domain/agentreport.h"
#include "models/domain/agentspec.h"
#include "models/domain/result.h"
#include "models/domain/transcript.h"

#include <QJsonArray>
#include <QJsonObject>

/// Reads what an agent says in the Agent Client Protocol.
namespace proofdeck::acp {

struct ModelChoice
{
    QString current;
    QStringList offered;
    /// The id of the session's option that sets it. Empty for an agent that takes `session/set_model`.
    QString option;
};

/// From the answer that opens a session.
[[nodiscard]] ModelChoice readModelChoice(const QJsonObject &session);
/// Takes over a plan or a cost. False for any other update.
bool readReport(const QJsonObject &update, AgentReport &report);

/// `call` with what `update` adds.
[[nodiscard]] QJsonObject updatedToolCall(QJsonObject call, const QJsonObject &update);
[[nodiscard]] QString toolInputText(const QJsonObject &call);
[[nodiscard]] QString toolResultText(const QJsonArray &content);
[[nodiscard]] TranscriptEntry::Status toolStatus(const QString &status);
/// Whether it is one of `names` on our own server, and nothing that only has such a title.
[[nodiscard]] bool callsOwnTool(const QJsonObject &call, const QStringList &names);
/// Without its id.
[[nodiscard]] PermissionRequest readPermissionRequest(const QJsonObject &call, const QJsonArray &options,
                                                      const QString &checkout);

[[nodiscard]] Result<> judgeStop(const QString &agent, const QString &reason);

} // namespace proofdeck::acp
