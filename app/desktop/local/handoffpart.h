#pragma once

#include "app/desktop/agent/runsidebar.h"
#include "app/desktop/local/roundpart.h"

namespace proofdeck {

/// Has the agent work on the latest round of a checkout's review, in a copy of the files.
class HandOffPart : public PagePart
{
    Q_OBJECT

public:
    HandOffPart(ReviewPage &page, Workspace &workspace, RoundPart &rounds);

    [[nodiscard]] const RunController &runs() const { return m_sidebar.runs(); }

    PageCommands commands() const override { return {.agent = QList{m_send} + m_sidebar.commands()}; }
    QString closingRisk() override { return m_sidebar.closingRisk(); }
    void wake() override { m_sidebar.refresh(); }
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;

private:
    [[nodiscard]] AgentTask task() const;
    void preview();
    void showSeed();
    void send();

    ReviewPage &m_page;
    ReviewDocument &m_document;
    RoundPart &m_rounds;
    RunSidebar m_sidebar;
    AgentPanel &m_panel;
    QAction *m_send;
    Settings m_settings;
    Seed m_seed;
    bool m_isApplying = false;
};

} // namespace proofdeck
