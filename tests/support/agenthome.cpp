#include "tests/support/agenthome.h"

#include <QDir>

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

QString answering(qint64 thread, const QString &outcome, const QString &text)
{
    return QString(R"({'say': '\nREPLY_START %1 %2\n%3\nREPLY_END\n'})").arg(thread).arg(outcome, text);
}

AgentHome::AgentHome(Gitea &gitea) : AgentHome()
{
    m_server = gitea.server();
    environment.insert("PROOFDECK_SERVER", m_server.toString());
    environment.insert("PROOFDECK_TOKEN", gitea.token("bob"));
    environment.insert("PROOFDECK_AGENT_TOKEN", gitea.token("alice"));
}

AgentHome::AgentHome()
{
    for (const char *kept :
         {"PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "LC_ALL", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"})
        environment.insert(kept, qEnvironmentVariable(kept));
    environment.insert("HOME", path());
    environment.insert("PROOFDECK_HOME", path());
    QDir(path()).mkdir("agent");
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
    writeFile(path("agent/script.json"), QJsonDocument(options).toJson());
    QFile::remove(path("agent/script.json.log"));
    const QStringList command{PYTHON, "-B", QString(SUPPORT_FOLDER) + "/agentfixture/standin.py", mode,
                              path("agent/script.json")};
    useAgent(mode == "acp" ? "acp" : "command", QJsonArray::fromStringList(command + arguments),
             mode == "acp" ? "text" : mode);
}

void AgentHome::useAgent(const QString &key, const QJsonArray &command, const QString &output)
{
    const QJsonObject sandbox{{"read", QJsonArray{SUPPORT_FOLDER}}, {"write", QJsonArray{path("agent")}}};
    useEntry("scripted",
             {{key, command}, {"output", output}, {"sandbox", sandbox}, {"env", QJsonObject{{"TEST_HOME", path()}}}});
}

void AgentHome::useEntry(const QString &name, const QJsonObject &entry)
{
    m_agentName = name;
    m_agent = entry;
    writeSettings();
}

void AgentHome::configureAgent(const QString &key, const QJsonValue &value)
{
    m_agent.insert(key, value);
    writeSettings();
}

void AgentHome::removeAgent()
{
    m_agent = {};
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
    QFile log(path("agent/script.json.log"));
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
    // In a sandbox, a process does not know the id that it has out here.
    for (const QString &process : QDir("/proc").entryList({"[1-9]*"})) {
        QFile variables("/proc/" + process + "/environ");
        if (variables.open(QIODevice::ReadOnly) && variables.readAll().contains("TEST_HOME=" + path().toUtf8()))
            alive.append(process.toInt());
    }
    return alive;
}

QStringList AgentHome::workplaces() const
{
    return QDir(path("data/work")).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

void AgentHome::writeSettings() const
{
    const QString agents = m_agent.isEmpty()
        ? QString()
        : "agents:\n  " + m_agentName + ": " + QJsonDocument(m_agent).toJson(QJsonDocument::Compact) + '\n';
    writeFile(path("config/config.yaml"), QString("agent_login: alice\n" + agents + m_more).toUtf8());
}

} // namespace proofdeck
