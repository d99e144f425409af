#pragma once

#include "app/agent/toolserver.h"
#include "app/sandbox/sandbox.h"
#include "models/domain/agentreport.h"
#include "models/domain/agentspec.h"
#include "models/domain/transcript.h"

#include <QTimer>

namespace proofdeck {

/// One prompt, and all that the agent does about it.
struct Turn
{
    AgentSpec agent;
    QString prompt;
    /// The conversation to continue, if the agent can.
    QString session;
    /// Replaces the prompt when no conversation is continued. May be empty.
    QString promptWithoutMemory;
    QString checkout;
    SandboxPtr sandbox;
    ToolLaunch tools;
    std::chrono::seconds timeLimit{};
};

struct TurnOutput
{
    /// The agent's messages in order, narration included. Of very many, the last.
    QStringList messages;
    /// Empty unless the agent can continue it later.
    QString session;
};

/// Runs an agent's program for one turn. What it speaks is left to a subclass.
class AgentRunner : public QObject
{
    Q_OBJECT

public:
    [[nodiscard]] static std::unique_ptr<AgentRunner> make(Turn turn);

    Result<> start();
    void cancel() { conclude(cancelled()); }
    /// An empty `option` withdraws the question.
    virtual void answerPermission(int /*request*/, const QString & /*option*/) {}

    /// Once `finished`.
    [[nodiscard]] Result<TurnOutput> result() const;
    [[nodiscard]] const QString &session() const { return m_output.session; }
    /// Those that the agent offered to choose from. Empty if it offered none.
    [[nodiscard]] virtual QStringList models() const { return {}; }

signals:
    void said(const proofdeck::TranscriptEntry &part);
    void permissionAsked(const proofdeck::PermissionRequest &request);
    void reported(const proofdeck::AgentReport &report);
    /// None of its processes is left. A receiver may destroy this object.
    void finished();

protected:
    explicit AgentRunner(Turn turn);

    [[nodiscard]] const Turn &turn() const { return m_turn; }
    [[nodiscard]] ChildProcess &child() { return m_child; }
    [[nodiscard]] bool isConcluded() const { return m_outcome.has_value(); }

    virtual Result<> launch() = 0;
    virtual void read(const QByteArray &bytes) = 0;
    /// The turn's outcome if the program ends by itself.
    virtual Result<> judgeEnding() = 0;
    /// Lets the program end in its own way. Gives how long that may take.
    virtual std::chrono::milliseconds windDown() { return {}; }

    /// Starts `command` in the sandbox.
    Result<> startProgram(const QStringList &command, const QString &folder);
    /// Ends the turn. The first outcome counts.
    void conclude(const Result<> &outcome);
    /// Parts with the same `key` make one message.
    void addMessage(const QString &key, const QString &text);
    void addNoise(const QByteArray &bytes);
    void setSession(const QString &session) { m_output.session = session; }
    /// Names the program, how it ended, and its last words on standard error.
    [[nodiscard]] std::unexpected<Error> endedBadly() const;

private:
    void count(qsizetype &total, qsizetype more, qsizetype mostMebibytes);

    Turn m_turn;
    TurnOutput m_output;
    QString m_messageKey;
    std::optional<Result<>> m_outcome;
    qsizetype m_printed = 0;
    qsizetype m_said = 0;
    QTimer m_deadline;
    ChildProcess m_child;
};

} // namespace proofdeck
