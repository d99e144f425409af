#include "app/desktop/agent/agentcontroller.h"

#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

namespace proofdeck {

AgentController::AgentController(ReviewPage &page, Workspace &workspace)
    : m_document(page.document())
    , m_workspace(workspace)
    , m_page(page)
    , m_banner(page.banner())
    , m_sidebar(page, workspace)
    , m_seedPanel(&m_sidebar.seedPanel())
    , m_labels(m_document, page.loader(), page)
    , m_seeds(m_document, page.loader(), *m_seedPanel, page)
{
    addCommands();
    connectSeeds();
    connect(&m_sidebar, &RunSidebar::retryRequested, this, &AgentController::preview);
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
    for (QAction *action : m_pullTasks + m_issueTasks)
        action->setVisible(m_pullTasks.contains(action) == topic.pull.has_value());
}

void AgentController::refresh()
{
    if (!m_document.snapshot)
        return;
    m_seeds.applyRulesSoon();
    m_sidebar.refresh();
}

void AgentController::addCommands()
{
    const auto add = [this](const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run) {
        return m_commands.agent.emplace_back(addWindowKeyAction(&m_page, text, keys, run));
    };
    QAction *labels =
        addWindowKeyAction(&m_page, tr("Labels…"), {Qt::SHIFT | Qt::Key_L}, [this] { m_labels.openPicker(); });
    m_commands.review = {labels};
    m_taskAction = add(tr("Ask Agent to Review…"), {Qt::SHIFT | Qt::Key_A}, [this] {
        preview({m_document.discussion.content().topic.pull ? runkinds::review() : runkinds::triage()});
    });
    const auto addTask = [&](const QString &text, const QKeySequence &key, const RunKind *kind) {
        QAction *action = add(text, {key}, [this, kind] { preview({kind}); });
        action->setVisible(false);
        return action;
    };
    m_pullTasks = {
        addTask(tr("Ask Agent to Address the Review…"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, runkinds::address()),
        addTask(tr("Ask Agent to Fix the Checks…"), Qt::CTRL | Qt::SHIFT | Qt::Key_X, runkinds::fixChecks())};
    m_issueTasks = {addTask(tr("Ask Agent to Plan…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, runkinds::plan()),
                    addTask(tr("Ask Agent to Implement…"), Qt::CTRL | Qt::SHIFT | Qt::Key_I, runkinds::implement())};
    m_issueTasks.first()->setIconText(tr("Plan…"));
    m_issueTasks.last()->setIconText(tr("Implement…"));
    m_commands.agent += m_sidebar.commands();
    add(tr("Automation…"), {}, [this] { m_seeds.openAutomation(); });
    labels->setIcon(icon(u"tag"_s));
    m_taskAction->setIcon(icon(u"agent"_s));
    m_buttons = {labels, m_taskAction};
}

void AgentController::connectSeeds()
{
    connect(&m_seeds, &SeedController::previewRequested, this, [this] { m_sidebar.showSeedPanel(); });
    connect(&m_seeds, &SeedController::runRequested, this,
            [this](const RunPlan &plan) { m_sidebar.start(plan, m_seeds.job()); });
    connect(&m_seeds, &SeedController::refused, &m_sidebar, &RunSidebar::showRefusal);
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

} // namespace proofdeck
