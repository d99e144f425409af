#pragma once

#include "tests/support/clirun.h"
#include "tests/support/gitea.h"
#include "tests/support/testing.h"

namespace proofdeck {

/// Reads JSON that is written with single quotes.
[[nodiscard]] QJsonValue json(QString text);

/// A step of an agent's script that says `text` between the reply markers.
[[nodiscard]] QString replying(const QString &text);
/// The same for one thread. `outcome` may be empty.
[[nodiscard]] QString answering(qint64 thread, const QString &outcome, const QString &text);

/// Bob's scratch settings and store, with `alice` as the agent and the stand-in of `agentfixture` as its program.
/// That runs in a sandbox, where it can write the folder `agent`.
class AgentHome
{
public:
    explicit AgentHome(Gitea &gitea);
    /// Signed in nowhere.
    AgentHome();

    [[nodiscard]] QString path(const QString &name = {}) const { return m_folder.filePath(name); }
    [[nodiscard]] Services services() const;

    /// `turns` is the stand-in's list of turns, for `json`. `mode` is `acp`, `text` or `stream-json`.
    void script(const QString &turns, const QString &mode = "acp", const QStringList &arguments = {},
                QJsonObject options = {});
    void useAgent(const QString &key, const QJsonArray &command, const QString &output = "text");
    void useEntry(const QString &name, const QJsonObject &entry);
    /// Sets one key of the agent's entry.
    void configureAgent(const QString &key, const QJsonValue &value);
    void removeAgent();
    /// More lines for `config.yaml`.
    void addSettings(const QString &yaml);
    /// Keys of the test repository's entry, such as `prepare: [make]`.
    void configureRepository(const QString &keys);

    /// What the stand-in logged.
    [[nodiscard]] QList<QJsonObject> events(const QString &kind) const;
    /// Each tool's answer, after “ERROR ” for a failure.
    [[nodiscard]] QStringList toolResults() const;
    /// Those that the stand-in ran as or started, and that still exist.
    [[nodiscard]] QList<int> survivors() const;
    /// The worktrees that exist.
    [[nodiscard]] QStringList workplaces() const;

    [[nodiscard]] CliRun cli(const QStringList &arguments, const QByteArray &input = {}) const
    {
        return runCli(environment, arguments, input);
    }

    /// All that the command line is started with. It has Bob's token and Alice's as the agent's.
    QProcessEnvironment environment;

private:
    void writeSettings() const;

    QTemporaryDir m_folder;
    QUrl m_server;
    QString m_agentName;
    QJsonObject m_agent;
    QString m_more;
};

} // namespace proofdeck
