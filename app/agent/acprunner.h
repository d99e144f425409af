#pragma once

#include "app/agent/agentrunner.h"
#include "app/agent/jsonlines.h"
#include "app/agent/jsonrpc.h"

namespace proofdeck {

/// A client of the Agent Client Protocol, version 1. It offers the agent no files and no terminal of its own.
class AcpRunner final : public AgentRunner
{
public:
    explicit AcpRunner(Turn turn);

    void answerPermission(int request, const QString &option) override;

private:
    Result<> launch() override;
    void read(const QByteArray &bytes) override;
    Result<> judgeEnding() override;
    std::chrono::milliseconds windDown() override;

    /// An error ends the turn.
    void call(const QString &method, const QJsonObject &params, const std::function<void(const QJsonObject &)> &done);
    [[nodiscard]] QJsonObject sessionParams() const;
    void loadSession();
    void newSession();
    void prompt(const QString &session, const QString &text);
    bool askPermission(const QJsonValue &id, const QString &method, const QJsonObject &params);
    void noteUpdate(const QString &method, const QJsonObject &params);
    void noteToolCall(const QJsonObject &update);

    JsonRpc m_rpc;
    JsonLines m_lines;
    bool m_canLoad = false;
    /// Set while the prompt runs. Updates at other times replay the past.
    QString m_promptedSession;
    /// The agent's ids of its open questions, by ours.
    QHash<int, QJsonValue> m_questions;
    int m_lastQuestion = 0;
    /// Updates are partial, and a call's result is shown below its input.
    QHash<QString, QString> m_toolInputs;
    /// Separates the messages of an agent that gives them no ids.
    int m_toolCalls = 0;
};

} // namespace proofdeck
