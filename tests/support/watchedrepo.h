#pragma once

#include "app/automation/watch/queue.h"
#include "app/automation/watch/watcher.h"
#include "tests/support/agenthome.h"
#include "tests/support/manualclock.h"

namespace proofdeck {

/// `alice/code` under a watcher of Bob's, on a manual clock, with `bot` as the agent. Topics that were opened through
/// it are closed with it, so that the next one finds nothing.
class WatchedRepo
{
public:
    explicit WatchedRepo(Gitea &gitea, const QString &keys = "unattended: true");
    ~WatchedRepo();
    Q_DISABLE_COPY_MOVE(WatchedRepo)

    TestPull openPull() { return m_topics.emplace_back(m_gitea.openPull()); }
    TestPull openIssue() { return m_topics.emplace_back(m_gitea.openIssue("It crashes")); }
    /// By the agent.
    TestPull openOwnPull();
    /// As a browser does. Without `parent` it starts a thread on line 10.
    qint64 onLine(const TestPull &pull, const QString &user, const QString &body, qint64 parent = 0);
    void edit(const QString &user, const QString &comment, const QString &body);

    [[nodiscard]] Watcher &watcher() { return *m_watcher; }
    /// A minute passes, and the poll that this starts ends.
    void poll();
    /// The same, and then the jobs end that are due.
    void pollAndWork();
    void restart();

    /// Each as “reason state”, in the order of their ids.
    [[nodiscard]] QStringList jobs() const;
    [[nodiscard]] Job job(qint64 id) const;
    /// The agent's posts, each as “conversation: TEXT” or “thread of ID: TEXT”.
    [[nodiscard]] QStringList posts(const TestPull &topic);
    [[nodiscard]] QJsonValue state(const TestPull &topic);

    AgentHome home;
    const std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    Services services;

private:
    Gitea &m_gitea;
    QList<TestPull> m_topics;
    std::unique_ptr<Watcher> m_watcher;
};

/// Runs the event loop until `condition` holds. Throws if it never does.
void waitUntil(const std::function<bool()> &condition);

} // namespace proofdeck
