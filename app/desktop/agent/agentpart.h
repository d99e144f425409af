#pragma once

#include "app/desktop/agent/agentcontroller.h"
#include "app/desktop/topic/topicpart.h"

namespace proofdeck {

/// Puts the agent's panel, result and commands into a topic's page.
class AgentPart : public PagePart
{
    Q_OBJECT

public:
    AgentPart(ReviewPage &page, Workspace &workspace, TopicPart &topic);

    [[nodiscard]] AgentController &controller() { return m_agent; }
    /// Once it is loaded afresh: the job's comment, with its seed if it waits and else with its run.
    void showJob(const Job &job);

    PageCommands commands() const override { return {.review = m_agent.commands()}; }
    QString closingRisk() override;
    void wake() override { m_agent.refreshRuns(); }
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;
    bool handleRefreshError(const Error &error) override;

private:
    void connectController();
    void showResultTab(const QString &title);

    ReviewPage &m_page;
    TopicPart &m_topic;
    AgentController m_agent;
};

} // namespace proofdeck
