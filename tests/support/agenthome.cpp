#include "tests/support/agenthome.h"

#include <QDir>

#include <csignal>

namespace proofdeck {

QJsonValue json(QString text)
{
    QJsonParseError error;
    const QJsonDocument parsed = QJsonDocument::fromJson('[' + text.replace('\'', '"').toUtf8() + ']', &error);
    if (parsed.isNull())
        throw std::runtime_error(QString(error.errorString() + ": " + text).toStdString());
    return parsed[0];
}

QString replying(const QString &text)
{
    return R"({'say': 'REPLY_START\n)" + text + R"(\nREPLY_END'})";
}

AgentHome::AgentHome(Gitea &gitea) : m_server(gitea.server())
{
    for (const char *kept :
         {"PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "LC_ALL", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"})
        environment.insert(kept, qEnvironmentVariable(kept));
    environment.insert("HOME", path());
    environment.insert("PROOFDECK_HOME", path());
    environment.insert("PROOFDECK_SERVER", m_server.toString());
    environment.insert("PROOFDECK_TOKEN", gitea.token("bob"));
    environment.insert("PROOFDECK_AGENT_TOKEN", gitea.token("alice"));
    writeSettings();
}

Services AgentHome::services() const
{
    Services services = servicesUnder(path(), m_server, environment.value("PROOFDECK_TOKEN"));
    services.environmentAgentToken = environment.value("PROOFDECK_AGENT_TOKEN");
    return services;
}

void AgentHome::script(const QString &turns, const QString &mode, const QStringList &arguments, QJsonObject options)
{
    options.insert("turns", json(turns));
    writeFile(path("script.json"), QJsonDocument(options).toJson());
    QFile::remove(path("script.json.log"));
    const QStringList command{PYTHON, "-B", QString(SUPPORT_FOLDER) + "/agentfixture/standin.py", mode,
                              path("script.json")};
    useAgent(mode == "acp" ? "acp" : "command", QJsonArray::fromStringList(command + arguments),
             mode == "acp" ? "text" : mode);
}

void AgentHome::useAgent(const QString &key, const QJsonArray &command, const QString &output)
{
    m_agent = "agents:\n  scripted: "
        + QJsonDocument({{key, command}, {"output", output}}).toJson(QJsonDocument::Compact) + '\n';
    writeSettings();
}

void AgentHome::removeAgent()
{
    m_agent.clear();
    writeSettings();
}

void AgentHome::addSettings(const QString &yaml)
{
    m_more += yaml + '\n';
    writeSettings();
}

void AgentHome::configureRepository(const QString &keys)
{
    addSettings(QString("repositories: [{url: \"%1/alice/code\", %2}]").arg(m_server.toString(), keys));
}

QList<QJsonObject> AgentHome::events(const QString &kind) const
{
    QList<QJsonObject> found;
    QFile log(path("script.json.log"));
    for (const QByteArray &line : (log.open(QIODevice::ReadOnly) ? log.readAll() : QByteArray()).split('\n')) {
        if (const QJsonDocument event = QJsonDocument::fromJson(line); event["event"] == kind)
            found.append(event.object());
    }
    return found;
}

QStringList AgentHome::toolResults() const
{
    QStringList results;
    for (const QJsonObject &result : events("result"))
        results.append((result["isError"].toBool() ? "ERROR " : "") + result["text"].toString());
    return results;
}

QList<int> AgentHome::survivors() const
{
    QList<int> alive;
    for (const QJsonObject &event : events("start") + events("child")) {
        if (kill(event["pid"].toInt(), 0) == 0)
            alive.append(event["pid"].toInt());
    }
    return alive;
}

QStringList AgentHome::workplaces() const
{
    return QDir(path("data/work")).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

void AgentHome::writeSettings() const
{
    writeFile(path("config/config.yaml"), QString("agent_login: alice\n" + m_agent + m_more).toUtf8());
}

} // namespace proofdeck
