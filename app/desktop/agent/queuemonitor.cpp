#include "app/desktop/agent/queuemonitor.h"

#include "app/automation/watch/queue.h"
#include "app/review/settingsfile.h"

namespace proofdeck {

QueueMonitor::QueueMonitor(Services services, OpenRuns &runs)
    : m_services(std::move(services))
    , m_runs(runs)
    , m_watcher(m_services)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(50));
    connect(&m_delay, &QTimer::timeout, this, &QueueMonitor::read);
    connect(&m_watcher, &Watcher::changed, this, &QueueMonitor::refresh);
    connect(m_watcher.log().get(), &WatchLog::jobChanged, this, &QueueMonitor::refresh);
    connect(m_watcher.log().get(), &WatchLog::runStarted, &runs, &OpenRuns::adopt);
    connect(&runs, &OpenRuns::stateChanged, this, &QueueMonitor::refresh);
    read();
    QTimer::singleShot(0, this, [this] { m_watcher.poll(true); });
}

Result<> QueueMonitor::cancel(const Job &job)
{
    const auto live = job.isHandedOver ? m_runs.open(job.runId) : nullptr;
    if (live.value_or(nullptr) && (*live)->isClaimed()) {
        (*live)->cancel();
        return {};
    }
    const auto cancelledJob = cancelJob(m_services, job.id);
    read();
    return cancelledJob ? Result<>() : failure(cancelledJob);
}

Result<> QueueMonitor::retry(const Job &job)
{
    const auto retried = retryJob(m_services, job.id);
    m_watcher.work();
    read();
    return retried ? Result<>() : failure(retried);
}

void QueueMonitor::read()
{
    m_jobs = listJobs(m_services);
    if (m_jobs) {
        // An unattended job's questions are answered at once.
        for (Job &job : *m_jobs)
            job.asksPermission = job.isHandedOver && m_runs.asksPermission(job.runId);
    }
    m_watched = loadSettings(m_services).value_or(Settings()).watched;
    QList<Job> news;
    QSet<qint64> known = m_needingPerson.value_or(QSet<qint64>());
    for (const Job &job : m_jobs.value_or(QList<Job>())) {
        if (!job.needsPerson() || known.contains(job.id))
            continue;
        known.insert(job.id);
        news.append(job);
    }
    const bool isNews = std::exchange(m_needingPerson, known) && !news.isEmpty();
    if (isNews && news.size() == 1) {
        emit announced(tr("%1 needs the agent").arg(news.first().ref.label()), news.first().wake.summary());
    } else if (isNews) {
        emit announced(tr("%1 requests need the agent").arg(news.size()),
                       tr("They wait for you in Proofdeck's queue."));
    }
    emit changed();
}

} // namespace proofdeck
