#pragma once

#include "app/automation/watch/watcher.h"
#include "app/desktop/agent/openruns.h"

namespace proofdeck {

/// The window's watcher, and the queue as it was last read. Announces the jobs that come to need a person, whichever
/// program found them.
class QueueMonitor : public QObject
{
    Q_OBJECT

public:
    QueueMonitor(Services services, OpenRuns &runs);

    [[nodiscard]] Watcher &watcher() { return m_watcher; }
    [[nodiscard]] const Result<QList<Job>> &jobs() const { return m_jobs; }
    [[nodiscard]] const QList<RepoRef> &watched() const { return m_watched; }

    /// Reads the queue again, soon.
    void refresh() { m_delay.start(); }
    Result<> cancel(const Job &job);
    Result<> retry(const Job &job);

signals:
    void changed();
    void announced(const QString &title, const QString &text);

private:
    void read();

    Services m_services;
    OpenRuns &m_runs;
    Watcher m_watcher;
    Result<QList<Job>> m_jobs;
    QList<RepoRef> m_watched;
    /// Absent until the queue was first read.
    std::optional<QSet<qint64>> m_needingPerson;
    QTimer m_delay;
};

} // namespace proofdeck
