#pragma once

#include "app/agent/acpmessages.h"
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
    [[nodiscard]] QStringList models() const override { return m_models.offered; }

private:
    Result<> launch() override;
    void read(const QByteArray &bytes) override;
    Result<> judgeEnding() override;
    std::chrono::milliseconds windDown() override;

    /// An error ends the turn.
    void call(const QString &method, const QJsonObject &params, const std::function<void(const QJsonObject &)> &done);
    [[nodiscard]] QJsonObject sessionParams() const;
    /// Then opens the session again. False if that cannot help.
    bool signInWithKey();
    void openSession();
    void loadSession();
    void newSession();
    /// Then prompts. `opened` is the answer that opened the session.
    void chooseModel(const QJsonObject &opened, const QString &session, const QString &text);
    void prompt(const QString &session, const QString &text);
    bool askPermission(const QJsonValue &id, const QString &method, const QJsonObject &params);
    void noteUpdate(const QString &method, const QJsonObject &params);
    void noteToolCall(const QJsonObject &update);

    JsonRpc m_rpc;
    JsonLines m_lines;
    bool m_canLoad = false;
    bool m_hasUsedKey = false;
    acp::ModelChoice m_models;
    AgentReport m_report;
    /// Set while the prompt runs. Updates at other times replay the past.
    QString m_promptedSession;
    /// The agent's ids of its open questions, by ours.
    QHash<int, QJsonValue> m_questions;
    int m_lastQuestion = 0;
    /// By id, since updates are partial. Their number separates the messages of an agent that gives those no ids.
    QHash<QString, QJsonObject> m_toolCalls;
};

} // namespace proofdeck
