#include "app/desktop/agent/agentpart.h"

#include "views/widgets/icons.h"

namespace proofdeck {

AgentPart::AgentPart(ReviewPage &page, Workspace &workspace, TopicPart &topic)
    : m_page(page)
    , m_topic(topic)
    , m_agent(page, workspace)
{
    QList<QWidget *> buttons;
    for (QAction *action : m_agent.buttons())
        buttons.append(actionButton(action));
    for (QAction *action : m_agent.issueTasks()) {
        QPushButton *button = pushButton(action->iconText());
        button->setToolTip(action->toolTip());
        button->hide();
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
        buttons.append(button);
    }
    page.header().addTitleWidgets(buttons);
    connectController();

    topic.setAgentPushTest([this](const QString &head) {
        const Run *run = m_agent.runs().current();
        return run && run->head == head;
    });
}

void AgentPart::showJob(const Job &job)
{
    m_topic.showComment(job.wake.request.url.fragment());
    m_page.loadThen([this, job](const Result<OpenReview> &opened) {
        if (!opened)
            return;
        if (job.state == Job::State::Waiting)
            m_agent.previewJob(job);
        else if (job.runId != 0)
            m_agent.sidebar().showRun(job.runId);
    });
}

bool AgentPart::previewPointedComment()
{
    const auto id = m_topic.pointedComment();
    if (id)
        m_agent.preview({runkinds::comment(), *id});
    return id.has_value();
}

void AgentPart::showLoaded(const OpenReview &opened, const SnapshotPtr & /*previous*/)
{
    // The load that follows brings the forecasts.
    if (!opened.snapshot->isCached)
        m_agent.refresh();
}

bool AgentPart::handleRefreshError(const Error & /*error*/)
{
    m_agent.refresh();
    return false;
}

void AgentPart::connectController()
{
    connect(&m_page.loader(), &ReviewLoader::topicArrived, &m_agent, &AgentController::showTopic);
    connect(&m_agent, &AgentController::failed, &m_page, &ReviewPage::showError);
    connect(&m_agent.runs(), &RunController::draftRequested, m_topic.submitAction(), &QAction::trigger);
}

} // namespace proofdeck
