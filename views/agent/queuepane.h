#pragma once

#include "models/domain/job.h"
#include "views/widgets/banner.h"
#include "views/widgets/statepane.h"

#include <QApplication>
#include <QStackedWidget>

namespace proofdeck {

/// The jobs that wait, run and have finished, each with its reason and what can be done about it.
class QueuePane : public QWidget
{
    Q_OBJECT

public:
    QueuePane();
    /// The focus leaves it as it is destroyed.
    ~QueuePane() override { disconnect(qApp, nullptr, this, nullptr); }

    [[nodiscard]] Banner &banner() const { return *m_banner; }
    /// `watching` says what is watched. `problem` may be empty.
    void showStatus(const QString &watching, const QString &problem, bool isPolling);
    void showJobs(const QList<Job> &jobs, bool isAnythingWatched);

signals:
    /// Its seed if it waits, else its run, or failing that its topic.
    void openRequested(const proofdeck::Job &job);
    void cancelRequested(const proofdeck::Job &job);
    void retryRequested(const proofdeck::Job &job);
    void pollRequested();

private:
    class Card;

    void moveFocus(int step);

    QLabel *m_watching = new ElidedLabel(Qt::ElideRight, "muted");
    QPushButton *m_poll;
    Banner *m_problem = new Banner;
    Banner *m_banner = new Banner(true);
    QStackedWidget *m_stack = new QStackedWidget;
    StatePane *m_empty = new StatePane;
    QVBoxLayout *m_list;
    /// Of the jobs that need a person, of those that run, and of the finished.
    std::array<QLabel *, 3> m_headings;
    QList<Card *> m_cards;
};

} // namespace proofdeck
