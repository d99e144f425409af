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
    /// Shows the seed for a public answer to the comment that the reader points at. False if there is none.
    bool previewPointedComment();

    PageCommands commands() const override { return m_agent.commands(); }
    QString closingRisk() override { return m_agent.sidebar().closingRisk(); }
    void wake() override { m_agent.sidebar().refresh(); }
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;
    bool handleRefreshError(const Error &error) override;

private:
    void connectController();

    ReviewPage &m_page;
    TopicPart &m_topic;
    AgentController m_agent;
};

} // namespace proofdeck
