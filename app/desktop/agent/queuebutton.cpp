#include "app/desktop/agent/queuebutton.h"

#include "views/widgets/icons.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

QueueButton::QueueButton(QueueMonitor &queue) : m_queue(queue)
{
    setLook(this, "segment");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setFocusPolicy(Qt::NoFocus);
    hide();
    connect(&queue, &QueueMonitor::changed, this, &QueueButton::showCount);
}

void QueueButton::showCount()
{
    const QList<Job> jobs = m_queue.jobs().value_or(QList<Job>());
    const qsizetype waiting = std::ranges::count_if(jobs, &Job::needsPerson);
    setText(waiting > 0 ? tr("Queue  %1").arg(waiting) : tr("Queue"));
    if (m_queue.watcher().problems().isEmpty())
        setIcon(proofdeck::icon(u"agent"_s, waiting > 0 ? &Theme::link : &Theme::muted));
    else
        setIcon(proofdeck::icon(u"warning"_s, &Theme::danger));
    setVisible(!jobs.isEmpty() || !m_queue.watched().isEmpty());
}

} // namespace proofdeck
