#include "tests/support/watchedrepo.h"

#include "app/store/jobstore.h"

#include <QUuid>

namespace proofdeck {

void waitUntil(const std::function<bool()> &condition)
{
    if (!QTest::qWaitFor(condition, 120'000))
        throw std::runtime_error("waited in vain");
}

WatchedRepo::WatchedRepo(Gitea &gitea, const QString &keys) : home(gitea), m_gitea(gitea)
{
    home.environment.insert("PROOFDECK_AGENT_TOKEN", gitea.token("bot"));
    home.configureRepository("watch: true, agent_login: bot, " + keys);
    home.script("[[" + replying("Answer.") + "]]");
    restart();
}

WatchedRepo::~WatchedRepo()
{
    services.network->close();
    try {
        m_gitea.call("release");
        for (const TestPull &topic : std::as_const(m_topics))
            m_gitea.api("alice", "PATCH", topic.issueRoute(), QJsonObject{{"state", "closed"}});
    } catch (const std::exception &error) {
        qWarning() << error.what();
    }
}

TestPull WatchedRepo::openOwnPull()
{
    TestPull pull{{{m_gitea.server(), "alice", "code"}}, "own-" + QUuid::createUuid().toString(QUuid::Id128)};
    m_gitea.push(pull, {{"a.txt", Gitea::sampleChange()}});
    pull.ref.number = m_gitea
                          .api("bot", "POST", "/repos/alice/code/pulls",
                               QJsonObject{{"title", "Own"}, {"head", pull.branch}, {"base", "main"}})["number"]
                          .toInt();
    return m_topics.emplace_back(pull);
}

qint64 WatchedRepo::onLine(const TestPull &pull, const QString &user, const QString &body, qint64 parent)
{
    return m_gitea
        .call("line_comment",
              {{"repo", "alice/code"},
               {"number", pull.ref.number},
               {"user", user},
               {"body", body},
               {"path", "a.txt"},
               {"line", 10},
               {"reply_to", parent == 0 ? QJsonValue() : parent}})["id"]
        .toInteger();
}

void WatchedRepo::edit(const QString &user, const QString &comment, const QString &body)
{
    m_gitea.call("edit", {{"repo", "alice/code"}, {"user", user}, {"comment", comment.toLongLong()}, {"body", body}});
}

void WatchedRepo::poll()
{
    clock->advance(std::chrono::minutes(1));
    QCoreApplication::processEvents();
    m_watcher->poll(true);
    waitUntil([this] { return !m_watcher->isPolling(); });
}

void WatchedRepo::pollAndWork()
{
    poll();
    waitUntil([this] { return !m_watcher->isWorking(); });
}

void WatchedRepo::restart()
{
    if (services.network)
        services.network->close();
    services = home.services();
    services.clock = clock;
    m_watcher = std::make_unique<Watcher>(services);
}

QStringList WatchedRepo::jobs() const
{
    QMap<qint64, QString> lines;
    for (const Job &listed : must(listJobs(services)))
        lines.insert(listed.id, listed.wake.reasonText() + ' ' + nameIn(jobStateNames, listed.state));
    return lines.values();
}

Job WatchedRepo::job(qint64 id) const
{
    return must(JobStore(services.database).load(id));
}

QStringList WatchedRepo::posts(const TestPull &topic)
{
    const QJsonValue all = state(topic);
    QStringList found;
    for (const QJsonValue post : all["comments"].toArray()) {
        if (post["author"] == "bot")
            found.append("conversation: " + withoutAgentMark(post["body"].toString()));
    }
    for (const QJsonValue post : all["line_comments"].toArray()) {
        if (post["author"] == "bot")
            found.append(QString("thread of %1: ").arg(post["thread"].toInteger())
                         + withoutAgentMark(post["body"].toString()));
    }
    return found;
}

QJsonValue WatchedRepo::state(const TestPull &topic)
{
    return m_gitea.call("state", {{"repo", "alice/code"}, {"number", topic.ref.number}});
}

} // namespace proofdeck
