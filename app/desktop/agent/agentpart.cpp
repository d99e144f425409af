#include "app/desktop/agent/agentpart.h"

#include "views/widgets/icons.h"

namespace proofdeck {

AgentPart::AgentPart(ReviewPage &page, Workspace &workspace, TopicPart &topic)
    : m_page(page)
    , m_topic(topic)
    , m_agent(page.document(), page.loader(), workspace, page, page.banner())
{
    page.addSection(ReviewPage::AgentResult, &m_agent.resultPane(), tr("Agent's Result"));
    page.addSidePanel(m_agent.sidePanel());
    QList<QWidget *> buttons;
    for (QAction *action : m_agent.buttons())
        buttons.append(actionButton(action));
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
            m_agent.showRun(job.runId);
    });
}

QString AgentPart::closingRisk()
{
    return m_agent.runs().isWorking() ? tr("The agent is still at work. Close again to stop it.") : QString();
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
    connect(&m_page, &ReviewPage::sectionShown, this, [this](ReviewPage::Section section) {
        m_agent.runs().panel().setResultInFront(section == ReviewPage::AgentResult);
    });
    connect(&m_agent, &AgentController::failed, &m_page, &ReviewPage::showError);
    connect(&m_agent, &AgentController::draftChanged, &m_page.drafts(), &DraftController::reload);
    connect(&m_agent, &AgentController::activityChanged, this,
            [this](bool isActive) { emit m_page.markChanged(isActive ? icon(u"agent"_s, &Theme::merged) : QIcon()); });
    connect(&m_agent, &AgentController::pointedCommentWanted, this, [this] {
        if (const auto id = m_topic.pointedComment())
            m_agent.preview({runkinds::comment(), *id});
    });
    connect(&m_agent, &AgentController::panelShown, this, [this](bool isShown) {
        constexpr int roomForThreePanes = 1400;
        if (m_page.width() < roomForThreePanes)
            m_page.files().setTreeShown(!isShown);
    });
    connect(&m_agent, &AgentController::resultChanged, this, &AgentPart::showResultTab);
    connect(&m_agent, &AgentController::resultRequested, this, [this] {
        m_page.showSection(ReviewPage::AgentResult);
        m_page.setFocus();
    });
    connect(&m_agent.resultPane(), &ApprovalPane::linkActivated, &m_page, &Page::linkActivated);
    connect(&m_agent.resultPane(), &ApprovalPane::draftRequested, m_topic.submitAction(), &QAction::trigger);
}

/// An empty title takes the tab away.
void AgentPart::showResultTab(const QString &title)
{
    QTabBar &tabs = m_page.header().sections();
    if (title.isEmpty() && m_page.currentSection() == ReviewPage::AgentResult)
        m_page.showSection(tabs.isTabVisible(ReviewPage::Files) ? ReviewPage::Files : ReviewPage::Conversation);
    m_page.setSectionVisible(ReviewPage::AgentResult, !title.isEmpty());
    tabs.setTabText(ReviewPage::AgentResult, title);
}

} // namespace proofdeck
