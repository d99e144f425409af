#pragma once

#include "app/desktop/agent/queuemonitor.h"
#include "app/desktop/page.h"
#include "views/agent/queuepane.h"

namespace proofdeck {

class QueuePage : public Page
{
    Q_OBJECT

public:
    explicit QueuePage(QueueMonitor &queue);

    void wake() override { m_queue.refresh(); }

signals:
    void jobOpened(const proofdeck::Job &job);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void showQueue();
    void showOutcome(const Result<> &outcome);

    QueueMonitor &m_queue;
    QueuePane *m_pane = new QueuePane;
    /// Another program may work on the queue.
    QTimer m_look;
};

} // namespace proofdeck
