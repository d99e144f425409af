#include "app/desktop/agent/agentcontroller.h"

#include "app/desktop/shell/preferences.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

#include <QApplication>

namespace proofdeck {

AgentController::AgentController(ReviewDocument &document, ReviewLoader &loader, Workspace &workspace, QWidget &page,
                                 Banner &banner)
    : m_document(document)
    , m_loader(loader)
    , m_workspace(workspace)
    , m_page(page)
    , m_banner(banner)
    , m_seedPanel(new AgentPanel(document.cards))
    , m_labels(document, loader, page)
    , m_seeds(document, loader, *m_seedPanel)
    , m_runs(document, workspace)
{
    m_side->addWidget(m_seedPanel);
    m_side->addWidget(&m_runs.panel());
    m_side->hide();
    addCommands();
    connectSeeds();
    connectRuns();
    connect(&workspace, &Workspace::settingsChanged, this, [this] {
        m_seedPanel->banner().hide();
        refresh();
    });
}

void AgentController::showTopic(const Topic &topic)
{
    if (!topic.pull) {
        m_taskAction->setText(tr("Ask Agent to Triage…"));
        m_taskAction->setToolTip({});
    }
}

void AgentController::refresh()
{
    if (!m_document.snapshot)
        return;
    m_seeds.applyRules();
    m_runs.refresh();
    const Run *run = m_runs.current();
    if (!std::exchange(m_hasLookedAtRuns, true) && run && run->state == Run::State::Waiting && m_banner.isHidden())
        callAttention(run->id, tr("A result of the agent waits for your approval."));
}

void AgentController::showRun(qint64 id)
{
    m_runs.select(id);
    if (!m_runs.current())
        return;
    if (m_banner.message() == m_announcement)
        m_banner.hide();
    showPanel(&m_runs.panel());
    if (m_runs.current()->state == Run::State::Waiting)
        emit resultRequested();
}

void AgentController::addCommands()
{
    const auto add = [this](const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run) {
        return m_commands.emplace_back(addWindowKeyAction(&m_page, text, keys, run));
    };
    QAction *labels = add(tr("Labels…"), {Qt::SHIFT | Qt::Key_L}, [this] { m_labels.openPicker(); });
    add(tr("Ask Agent About Comment…"), {Qt::Key_A}, [this] { emit pointedCommentWanted(); });
    m_taskAction = add(tr("Ask Agent to Review…"), {Qt::SHIFT | Qt::Key_A}, [this] {
        preview({m_document.discussion.content().topic.pull ? runkinds::review() : runkinds::triage()});
    });
    QAction *runs = add(tr("Agent's Runs"), {Qt::CTRL | Qt::Key_J}, [this] { showRun(m_runs.current()->id); });
    QAction *cancel = add(tr("Cancel the Run"), {Qt::CTRL | Qt::Key_Period}, [this] { m_runs.cancel(); });
    add(tr("Automation…"), {}, [this] { m_seeds.openAutomation(); });
    labels->setIcon(icon(u"tag"_s));
    m_taskAction->setIcon(icon(u"agent"_s));
    runs->setIcon(icon(u"clock"_s));
    m_buttons = {labels, m_taskAction, runs};

    const auto enable = [this, runs, cancel] {
        const Run *run = m_runs.current();
        runs->setEnabled(run);
        emit activityChanged(run && (run->isBusy() || run->state == Run::State::Waiting));
        cancel->setEnabled(run && run->state == Run::State::Running);
        emit resultChanged(!run || !run->hasResult()               ? QString()
                               : run->state == Run::State::Waiting ? tr("Agent's result  •")
                                                                   : tr("Agent's result"));
    };
    enable();
    connect(&m_runs, &RunController::currentChanged, this, enable);
}

void AgentController::connectSeeds()
{
    connect(m_seedPanel, &AgentPanel::closeRequested, this, &AgentController::closePanel);
    connect(&m_seeds, &SeedController::previewRequested, this, [this] { showPanel(m_seedPanel); });
    connect(&m_seeds, &SeedController::runRequested, this, &AgentController::send);
    connect(&m_seeds, &SeedController::preferencesRequested, this, [this] { openPreferences(m_workspace, &m_page); });
    connect(&m_seeds, &SeedController::watchingChanged, this, [this] { m_workspace.queue().watcher().poll(true); });
    connect(&m_seeds, &SeedController::failed, this, &AgentController::failed);
    connect(&m_seeds, &SeedController::labelRequested, &m_labels, &LabelController::addLabel);
    connect(&m_seeds, &SeedController::agentMissing, this, [this] {
        if (m_banner.isHidden())
            m_banner.showMessage(Banner::Tone::Info,
                                 tr("This repository has a bot. Name its account to see which comments start it."),
                                 tr("Choose the agent…"), [this] {
                                     m_banner.hide();
                                     m_seeds.openAutomation();
                                 });
    });
    connect(&m_labels, &LabelController::automationRequested, &m_seeds, &SeedController::openAutomation);
    connect(&m_labels, &LabelController::failed, this, &AgentController::failed);
    connect(&m_labels, &LabelController::labelAdded, this, [this] {
        m_seedPanel->banner().showMessage(
            Banner::Tone::Success, tr("The label was added, which starts the bot. Refresh later for its answer."));
    });
}

void AgentController::connectRuns()
{
    const RunPanel *panel = &m_runs.panel();
    connect(panel, &RunPanel::closeRequested, this, &AgentController::closePanel);
    connect(panel, &RunPanel::resultRequested, this, &AgentController::resultRequested);
    connect(panel, &RunPanel::retryRequested, this, [this] { preview(m_runs.current()->task); });
    connect(&m_runs, &RunController::draftChanged, this, &AgentController::draftChanged);
    connect(&m_runs, &RunController::failed, this, &AgentController::failed);
    connect(&m_runs, &RunController::topicChanged, this, [this] { m_loader.load(); });
    connect(&m_runs, &RunController::attentionWanted, this, &AgentController::callAttention);
    connect(&m_runs, &RunController::turnSucceeded, this, &AgentController::forgetTexts);
}

void AgentController::showPanel(QWidget *panel)
{
    const bool wasHidden = m_side->isHidden();
    if (m_banner.tone() == Banner::Tone::Success)
        m_banner.hide();
    m_side->setCurrentWidget(panel);
    m_side->show();
    panel->setFocus();
    if (wasHidden)
        emit panelShown(true);
}

void AgentController::closePanel()
{
    m_page.setFocus();
    m_side->hide();
    emit panelShown(false);
}

void AgentController::send(const RunPlan &plan)
{
    m_seedPanel->setSending(true);
    m_runs.start(plan, m_seeds.job(), [this](const Result<> &begun) {
        m_seedPanel->setSending(false);
        if (begun)
            showPanel(&m_runs.panel());
        else if (begun.error().isStale())
            m_loader.load(this, [this, begun](const Result<OpenReview> &) {
                m_seedPanel->banner().showMessage(Banner::Tone::Warning, begun.error().text());
            });
        else if (begun.error().kind != Error::Kind::Cancelled)
            m_seeds.showRefusal(begun.error());
    });
}

/// The reader is never moved: the result comes to the front only for someone who is waiting in the run panel.
void AgentController::callAttention(qint64 id, const QString &news)
{
    QApplication::alert(&m_page);
    const Run *run = m_runs.current();
    const RunPanel &panel = m_runs.panel();
    if (panel.isVisible() && run && run->id == id) {
        // The focus stays, or the keys of a follow-up would publish.
        if (QWidget *focus = m_page.window()->focusWidget();
            panel.isAncestorOf(focus) && run->state == Run::State::Waiting) {
            emit resultRequested();
            focus->setFocus();
        }
        return;
    }
    m_announcement = news;
    m_banner.showMessage(Banner::Tone::Info, news, tr("Show it"), [this, id] { showRun(id); });
}

/// An instruction and an edited seed stay for another try until a run has made use of them.
void AgentController::forgetTexts(const Run &run)
{
    for (const TextSlot::Kind kind : {TextSlot::Kind::Instruction, TextSlot::Kind::Seed}) {
        const TextSlot slot = agentSlot(run.task, kind);
        if (m_document.editor.isOpen(slot) && run.seed.contains(m_document.editor.text(slot).trimmed()))
            m_document.editor.closeText(slot);
    }
}

} // namespace proofdeck
