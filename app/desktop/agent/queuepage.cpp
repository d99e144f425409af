#include "app/desktop/agent/queuepage.h"

namespace proofdeck {

QueuePage::QueuePage(QueueMonitor &queue) : Page({}, tr("Queue")), m_queue(queue)
{
    column(this)->addWidget(m_pane);
    setFocusProxy(m_pane);
    QAction *poll =
        addPageAction(tr("Check Now"), {Qt::Key_F5, Qt::CTRL | Qt::Key_R}, [this] { m_queue.watcher().poll(true); });
    setCommands({.view = {poll}});
    connect(m_pane, &QueuePane::pollRequested, poll, &QAction::trigger);
    connect(m_pane, &QueuePane::openRequested, this, &QueuePage::jobOpened);
    connect(m_pane, &QueuePane::cancelRequested, this, [this](const Job &job) {
        const Result<> cancelled = m_queue.cancel(job);
        showOutcome(cancelled);
        // Its card goes to the end of the list, perhaps out of sight.
        if (cancelled && job.state == Job::State::Waiting)
            m_pane->banner().showMessage(Banner::Tone::Info,
                                         tr("Dismissed “%1”. It is under Finished, where Retry brings it back.")
                                             .arg(fontMetrics().elidedText(job.wake.summary(), Qt::ElideRight, 400)));
    });
    connect(m_pane, &QueuePane::retryRequested, this, [this](const Job &job) { showOutcome(m_queue.retry(job)); });
    connect(&queue, &QueueMonitor::changed, this, &QueuePage::showQueue);
    connect(&m_look, &QTimer::timeout, this, [this] {
        if (!std::ranges::all_of(m_queue.jobs().value_or(QList<Job>()),
                                 [](const Job &job) { return job.isFinished() || job.needsPerson(); }))
            m_queue.refresh();
    });
    showQueue();
}

void QueuePage::showEvent(QShowEvent * /*event*/)
{
    m_look.start(std::chrono::seconds(2));
}

void QueuePage::hideEvent(QHideEvent * /*event*/)
{
    m_look.stop();
}

void QueuePage::showQueue()
{
    QStringList names;
    for (const RepoRef &repo : m_queue.watched())
        names.append(repo.fullName());
    QStringList problems = m_queue.jobs() ? QStringList() : QStringList{m_queue.jobs().error().text()};
    for (const Error &problem : m_queue.watcher().problems())
        problems.append(problem.text());
    problems.removeDuplicates();
    m_pane->showStatus(names.isEmpty() ? QString() : tr("Watching %1").arg(names.join(", "_L1)), problems.join(u'\n'),
                       m_queue.watcher().isPolling());
    m_pane->showJobs(m_queue.jobs().value_or(QList<Job>()), !names.isEmpty());
}

void QueuePage::showOutcome(const Result<> &outcome)
{
    if (outcome)
        m_pane->banner().hide();
    else
        m_pane->banner().showMessage(Banner::Tone::Danger, outcome.error().text());
}

} // namespace proofdeck
