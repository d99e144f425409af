#pragma once

#include "app/desktop/agent/runcontroller.h"
#include "app/desktop/agent/seedcontroller.h"
#include "app/desktop/topic/labelcontroller.h"

namespace proofdeck {

/// All of a topic's page that concerns the agent: puts the seed preview, the runs and the labels together, with their
/// commands. The side panel shows either a seed or a run.
class AgentController : public QObject
{
    Q_OBJECT

public:
    /// `banner` is the page's, for news that must be seen while the side panel is closed.
    AgentController(ReviewDocument &document, ReviewLoader &loader, Workspace &workspace, QWidget &page,
                    Banner &banner);

    /// The page puts these in its layout, and destroys them first.
    [[nodiscard]] QWidget *sidePanel() const { return m_side; }
    [[nodiscard]] ApprovalPane &resultPane() const { return m_runs.approval(); }
    [[nodiscard]] const QList<QAction *> &commands() const { return m_commands; }
    /// Those of them that also get a button.
    [[nodiscard]] const QList<QAction *> &buttons() const { return m_buttons; }
    [[nodiscard]] const RunController &runs() const { return m_runs; }

    void showTopic(const Topic &topic);
    /// After a load.
    void refresh();
    /// Another program may have changed them.
    void refreshRuns() { m_runs.refresh(); }
    void preview(const AgentTask &task) { m_seeds.preview(task); }
    void previewJob(const Job &job) { m_seeds.preview(job.wake.task, job); }
    void showRun(qint64 id);

signals:
    void pointedCommentWanted();
    void panelShown(bool isShown);
    /// An empty title means that there is no result to show.
    void resultChanged(const QString &title);
    void resultRequested();
    /// The run in view works or waits.
    void activityChanged(bool isActive);
    /// In the store.
    void draftChanged();
    void failed(const proofdeck::Error &error);

private:
    void addCommands();
    void connectSeeds();
    void connectRuns();
    void showPanel(QWidget *panel);
    void closePanel();
    void send(const RunPlan &plan);
    void callAttention(qint64 id, const QString &news);
    void forgetTexts(const Run &run);

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    Workspace &m_workspace;
    QWidget &m_page;
    Banner &m_banner;
    QStackedWidget *m_side = new QStackedWidget;
    AgentPanel *m_seedPanel;
    LabelController m_labels;
    SeedController m_seeds;
    RunController m_runs;
    QList<QAction *> m_commands;
    QList<QAction *> m_buttons;
    QAction *m_taskAction = nullptr;
    QString m_announcement;
    bool m_hasLookedAtRuns = false;
};

} // namespace proofdeck
