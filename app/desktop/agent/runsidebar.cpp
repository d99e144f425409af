#include "app/desktop/agent/runsidebar.h"

#include "app/desktop/shell/preferences.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

#include <QApplication>

namespace proofdeck {

RunSidebar::RunSidebar(ReviewPage &page, Workspace &workspace)
    : m_page(page)
    , m_workspace(workspace)
    , m_seedPanel(new AgentPanel(page.document().cards))
    , m_runs(page.document(), workspace, page)
{
    m_side->keepWidget(m_seedPanel);
    m_side->hide();
    page.addSection(ReviewPage::AgentResult, nullptr, tr("Agent's Result"));
    page.addSidePanel(m_side);
    connect(m_seedPanel, &AgentPanel::closeRequested, this, &RunSidebar::closePanel);
    addCommands();
    connectRuns();
    showCurrentRun();
}

QString RunSidebar::closingRisk() const
{
    return m_runs.isWorking() ? tr("The agent is still at work. Close again to stop it.") : QString();
}

void RunSidebar::refresh()
{
    m_runs.refresh();
    // It need not be the current one.
    if (const LiveRunPtr announced = m_announced) {
        if (const auto reloaded = announced->reload(); !reloaded)
            m_page.showError(reloaded.error());
        endAnnouncementIfOver();
    }
    const Run *run = m_runs.current();
    if (!std::exchange(m_hasLookedAtRuns, true) && run && run->state == Run::State::Waiting)
        callAttention(run->id, tr("A result of the agent waits for your approval."));
}

void RunSidebar::showRefusal(const Error &error)
{
    if (error.kind != Error::Kind::NoAgent)
        m_seedPanel->banner().showMessage(Banner::Tone::Danger, error.text());
    else
        m_seedPanel->banner().showMessage(
            Banner::Tone::Warning,
            error.message + u' ' + tr("Choose one that is installed, such as omp or opencode, or add your own."),
            tr("Preferences…"), [this] { openPreferences(m_workspace, &m_page, m_page.target()); });
}

void RunSidebar::addCommands()
{
    m_commands = {
        addWindowKeyAction(&m_page, tr("Agent's Runs"), {Qt::CTRL | Qt::Key_J},
                           [this] { showRun(m_runs.current()->id); }),
        addWindowKeyAction(&m_page, tr("Cancel the Run"), {Qt::CTRL | Qt::Key_Period}, [this] { m_runs.cancel(); })};
    m_commands.first()->setIcon(icon(u"clock"_s));
    m_page.header().addTitleWidgets({actionButton(m_commands.first())});
}

void RunSidebar::showCurrentRun()
{
    const Run *run = m_runs.current();
    const bool waits = run && run->state == Run::State::Waiting;
    m_commands.first()->setEnabled(run);
    m_commands.last()->setEnabled(run && run->state == Run::State::Running);
    emit m_page.markChanged(waits || (run && run->isBusy()) ? icon(u"agent"_s, &Theme::merged) : QIcon());

    QTabBar &tabs = m_page.header().sections();
    const bool hasResult = run && run->hasResult();
    if (!hasResult && m_page.currentSection() == ReviewPage::AgentResult)
        m_page.showSection(tabs.isTabVisible(ReviewPage::Files) ? ReviewPage::Files : ReviewPage::Conversation);
    m_page.setSectionVisible(ReviewPage::AgentResult, hasResult);
    tabs.setTabText(ReviewPage::AgentResult, waits ? tr("Agent's result  •") : tr("Agent's result"));
}

void RunSidebar::showResult()
{
    m_page.showSection(ReviewPage::AgentResult);
    m_page.setFocus();
}

void RunSidebar::makeRoom(bool isPanelShown)
{
    constexpr int roomForThreePanes = 1400;
    if (m_page.width() < roomForThreePanes)
        m_page.files().setTreeShown(!isPanelShown);
}

void RunSidebar::showRun(qint64 id)
{
    m_runs.select(id);
    if (!m_runs.current())
        return;
    if (m_announced && m_announced->run().id == id)
        endAnnouncement();
    showPanel(&m_runs.panel());
    if (m_runs.current()->state == Run::State::Waiting)
        showResult();
}

void RunSidebar::connectRuns()
{
    connect(&m_workspace.runs(), &OpenRuns::stateChanged, this, &RunSidebar::endAnnouncementIfOver);
    connect(&m_runs, &RunController::viewsMade, this, &RunSidebar::addRunViews);
    connect(&m_runs, &RunController::draftChanged, &m_page.drafts(), &DraftController::reload);
    connect(&m_runs, &RunController::failed, &m_page, &ReviewPage::showError);
    connect(&m_runs, &RunController::topicChanged, this, [this] { m_page.loader().load(); });
    connect(&m_runs, &RunController::attentionWanted, this, &RunSidebar::callAttention);
    connect(&m_runs, &RunController::turnSucceeded, this, &RunSidebar::forgetTexts);
    connect(&m_runs, &RunController::currentChanged, this, &RunSidebar::showCurrentRun);
}

void RunSidebar::addRunViews()
{
    m_side->keepWidget(&m_runs.panel());
    m_page.setSectionView(ReviewPage::AgentResult, &m_runs.approval());
    const RunPanel *panel = &m_runs.panel();
    connect(panel, &RunPanel::closeRequested, this, &RunSidebar::closePanel);
    connect(panel, &RunPanel::resultRequested, this, &RunSidebar::showResult);
    connect(panel, &RunPanel::retryRequested, this, [this] { emit retryRequested(m_runs.current()->task); });
    connect(&m_runs.approval(), &ApprovalPane::linkActivated, &m_page, &Page::linkActivated);
    connect(&m_runs.approval(), &ApprovalPane::checklistRequested, this, [this] {
        closePanel();
        m_page.showSection(ReviewPage::Checklist);
    });
    connect(&m_page, &ReviewPage::sectionShown, this, [this](ReviewPage::Section section) {
        m_runs.panel().setResultInFront(section == ReviewPage::AgentResult);
        if (section == ReviewPage::AgentResult && m_announced && m_runs.current() == &m_announced->run())
            endAnnouncement();
    });
}

void RunSidebar::showPanel(QWidget *panel)
{
    const bool wasHidden = m_side->isHidden();
    if (m_page.banner().tone() == Banner::Tone::Success)
        m_page.banner().hide();
    m_side->showWidget(panel);
    m_side->show();
    panel->setFocus();
    if (wasHidden)
        makeRoom(true);
}

void RunSidebar::closePanel()
{
    m_page.setFocus();
    m_side->hide();
    makeRoom(false);
}

void RunSidebar::start(const RunPlan &plan, const std::optional<Job> &job)
{
    m_seedPanel->setSending(true);
    m_runs.start(plan, job, [this](const Result<> &begun) {
        m_seedPanel->setSending(false);
        if (begun)
            showPanel(&m_runs.panel());
        else if (begun.error().isStale())
            m_page.loader().load(this, [this, begun](const Result<OpenReview> &) {
                m_seedPanel->banner().showMessage(Banner::Tone::Warning, begun.error().text());
            });
        else if (begun.error().kind != Error::Kind::Cancelled)
            showRefusal(begun.error());
    });
}

/// The reader is never moved: the result comes to the front only for someone who is waiting in the run panel.
void RunSidebar::callAttention(qint64 id, const QString &news)
{
    QApplication::alert(&m_page);
    const Run *run = m_runs.current();
    const RunPanel &panel = m_runs.panel();
    if (panel.isVisible() && run && run->id == id) {
        // The focus stays, or the keys of a follow-up would publish.
        if (QWidget *focus = m_page.window()->focusWidget();
            panel.isAncestorOf(focus) && run->state == Run::State::Waiting) {
            showResult();
            focus->setFocus();
        }
        return;
    }
    const auto live = m_workspace.runs().open(id);
    if (!live) {
        m_page.showError(live.error());
        return;
    }
    m_announced = *live;
    m_announcedStanding = OpenRuns::Standing::of(*m_announced);
    if (!m_banner)
        m_banner = m_page.addBanner();
    m_banner->showMessage(Banner::Tone::Info, news, tr("Show it"), [this, id] { showRun(id); });
}

void RunSidebar::endAnnouncementIfOver()
{
    if (m_announced && OpenRuns::Standing::of(*m_announced) != m_announcedStanding)
        endAnnouncement();
}

void RunSidebar::endAnnouncement()
{
    if (!std::exchange(m_announced, nullptr))
        return;
    releaseFocus(m_banner);
    m_banner->hide();
}

/// An instruction and an edited seed stay for another try until a run has made use of them.
void RunSidebar::forgetTexts(const Run &run)
{
    for (const TextSlot::Kind kind : {TextSlot::Kind::Instruction, TextSlot::Kind::Seed}) {
        const TextSlot slot = agentSlot(run.task, kind);
        if (m_page.document().editor.isOpen(slot) && run.seed.contains(m_page.document().editor.text(slot).trimmed()))
            m_page.document().editor.closeText(slot);
    }
}

} // namespace proofdeck
