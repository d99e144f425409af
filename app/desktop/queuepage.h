#pragma once

#include "app/desktop/page.h"
#include "app/desktop/queuekeeper.h"
#include "views/agent/queuepane.h"

namespace proofdeck {

class QueuePage : public Page
{
    Q_OBJECT

public:
    explicit QueuePage(QueueKeeper &queue);

    void wake() override { m_queue.refresh(); }

signals:
    void jobOpened(const proofdeck::Job &job);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void showQueue();
    void showOutcome(const Result<> &outcome);

    QueueKeeper &m_queue;
    QueuePane *m_pane = new QueuePane;
    /// Another program may work on the queue.
    QTimer m_look;
};

} // namespace proofdeck
