#pragma once

#include "app/desktop/agent/runsidebar.h"
#include "app/desktop/agent/seedcontroller.h"
#include "app/desktop/topic/labelcontroller.h"

namespace proofdeck {

/// All of a topic's page that concerns the agent's public work: puts the seed preview, the runs and the labels
/// together, with their commands.
class AgentController : public QObject
{
    Q_OBJECT

public:
    AgentController(ReviewPage &page, Workspace &workspace);

    [[nodiscard]] const PageCommands &commands() const { return m_commands; }
    /// Those of them that also get a button.
    [[nodiscard]] const QList<QAction *> &buttons() const { return m_buttons; }
    /// Those that get a button with words, on an issue.
    [[nodiscard]] const QList<QAction *> &issueTasks() const { return m_issueTasks; }
    [[nodiscard]] RunSidebar &sidebar() { return m_sidebar; }
    [[nodiscard]] const RunController &runs() const { return m_sidebar.runs(); }

    void showTopic(const Topic &topic);
    /// After a load.
    void refresh();
    void preview(const AgentTask &task) { m_seeds.preview(task); }
    void previewJob(const Job &job) { m_seeds.preview(job.wake.task, job); }

signals:
    void failed(const proofdeck::Error &error);

private:
    void addCommands();
    void connectSeeds();

    ReviewDocument &m_document;
    Workspace &m_workspace;
    QWidget &m_page;
    Banner &m_banner;
    RunSidebar m_sidebar;
    AgentPanel *m_seedPanel;
    LabelController m_labels;
    SeedController m_seeds;
    PageCommands m_commands;
    QList<QAction *> m_buttons;
    QAction *m_taskAction = nullptr;
    QList<QAction *> m_pullTasks;
    QList<QAction *> m_issueTasks;
};

} // namespace proofdeck
