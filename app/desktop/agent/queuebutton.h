#pragma once

#include "app/desktop/agent/queuemonitor.h"

#include <QToolButton>

namespace proofdeck {

/// Counts the jobs that need a person. Hidden while there is no job and nothing is watched.
class QueueButton : public QToolButton
{
    Q_OBJECT

public:
    explicit QueueButton(QueueMonitor &queue);

private:
    void showCount();

    QueueMonitor &m_queue;
};

} // namespace proofdeck
