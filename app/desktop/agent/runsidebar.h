#pragma once

#include "app/desktop/agent/runcontroller.h"
#include "app/desktop/review/reviewpage.h"
#include "views/agent/agentpanel.h"
#include "views/widgets/lazystack.h"

namespace proofdeck {

/// Gives a page the side panel that shows either a seed or a run, and the tab with that run's result. Its owner makes
/// the seeds.
class RunSidebar : public QObject
{
    Q_OBJECT

public:
    RunSidebar(ReviewPage &page, Workspace &workspace);

    [[nodiscard]] AgentPanel &seedPanel() const { return *m_seedPanel; }
    [[nodiscard]] const RunController &runs() const { return m_runs; }
    [[nodiscard]] const QList<QAction *> &commands() const { return m_commands; }
    /// See `PagePart::closingRisk`.
    [[nodiscard]] QString closingRisk() const;

    /// Reads the runs again, since another program may have changed them.
    void refresh();
    void showSeedPanel() { showPanel(m_seedPanel); }
    void showRun(qint64 id);
    void closePanel();
    void start(const RunPlan &plan, const std::optional<Job> &job = std::nullopt);
    /// Says in the seed's panel why nothing was sent.
    void showRefusal(const Error &error);

signals:
    void retryRequested(const proofdeck::AgentTask &task);

private:
    void addCommands();
    void connectRuns();
    void addRunViews();
    void showPanel(QWidget *panel);
    void showCurrentRun();
    void showResult();
    void makeRoom(bool isPanelShown);
    void callAttention(qint64 id, const QString &news);
    void endAnnouncementIfOver();
    void endAnnouncement();
    void forgetTexts(const Run &run);

    ReviewPage &m_page;
    Workspace &m_workspace;
    LazyStack *m_side = new LazyStack;
    AgentPanel *m_seedPanel;
    RunController m_runs;
    QList<QAction *> m_commands;
    /// Made for the first announcement.
    Banner *m_banner = nullptr;
    /// The run that the banner speaks of, and how that stood at the time.
    LiveRunPtr m_announced;
    OpenRuns::Standing m_announcedStanding;
    bool m_hasLookedAtRuns = false;
};

} // namespace proofdeck
