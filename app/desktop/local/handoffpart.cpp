#include "app/desktop/local/handoffpart.h"

#include "app/desktop/agent/programchoice.h"
#include "app/review/settingsfile.h"
#include "models/rules/privateseed.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

namespace proofdeck {

HandOffPart::HandOffPart(ReviewPage &page, Workspace &workspace, RoundPart &rounds)
    : m_page(page)
    , m_document(page.document())
    , m_rounds(rounds)
    , m_sidebar(page, workspace)
    , m_panel(m_sidebar.seedPanel())
    , m_send(addWindowKeyAction(&page, tr("Send Review to Agent…"), {Qt::SHIFT | Qt::Key_A},
                                [this] { m_rounds.withCurrentRound([this] { preview(); }); }))
{
    m_send->setIcon(icon(u"agent"_s));
    page.header().addTitleWidgets({actionButton(m_send)});
    rounds.addHandOff(m_send, tr("Send to agent…"));
    connect(&m_panel, &AgentPanel::requestChanged, this, &HandOffPart::showSeed);
    connect(&m_panel, &AgentPanel::sendRequested, this, &HandOffPart::send);
    connect(&m_sidebar, &RunSidebar::retryRequested, this, &HandOffPart::preview);
    connect(&m_sidebar.runs(), &RunController::currentChanged, this, [this] {
        const Run *run = m_sidebar.runs().current();
        // Whoever has applied the changes goes on to read them in place.
        if (std::exchange(m_isApplying, run && run->state == Run::State::Publishing) && run
            && run->state == Run::State::Published) {
            m_page.showSection(ReviewPage::Files);
            m_sidebar.closePanel();
            m_page.toast().showBriefly(Banner::Tone::Success, tr("The agent's changes are in your files."));
        }
    });
    connect(&workspace, &Workspace::settingsChanged, this, [this] {
        m_panel.banner().hide();
        showSeed();
    });
}

void HandOffPart::showLoaded(const OpenReview & /*opened*/, const SnapshotPtr &previous)
{
    if (!previous)
        m_sidebar.refresh();
    else if (m_panel.isVisibleTo(&m_page)
             && previous->local->rounds.size() != m_document.snapshot->local->rounds.size())
        m_panel.setTask(task());
    showSeed();
}

AgentTask HandOffPart::task() const
{
    return {runkinds::round(), m_document.snapshot->local->rounds.last().summaryId()};
}

void HandOffPart::preview()
{
    m_panel.setTask(task());
    if (const Round &round = m_document.snapshot->local->rounds.last(); round.revision != m_document.revision)
        m_panel.banner().showMessage(Banner::Tone::Warning,
                                     tr("This is round %1, and the files have changed since.").arg(round.number));
    m_sidebar.showSeedPanel();
    showSeed();
}

void HandOffPart::showSeed()
{
    if (!m_panel.isVisibleTo(&m_page))
        return;
    const auto settings = loadSettings(m_document.services, m_document.snapshot->topic.ref.repo);
    m_settings = settings.value_or(Settings());
    showPrograms(m_panel, m_settings);
    showChosenProgram(m_panel, m_document.services, m_settings, task());
    const auto seed = settings
        ? buildRoundSeed(*m_document.snapshot, privateSeedRequest(m_settings, m_panel.program(), m_panel.instruction()))
        : failure(settings);
    if (!seed)
        m_sidebar.showRefusal(seed.error());
    m_seed = seed.value_or(Seed());
    m_panel.showSeed(m_seed);
}

void HandOffPart::send()
{
    auto plan = planPrivateRun(m_document.snapshot, m_settings, task(), m_seed, m_panel.program());
    if (!plan) {
        m_sidebar.showRefusal(plan.error());
        return;
    }
    plan->seed = m_panel.text();
    plan->model = m_panel.model();
    m_panel.banner().hide();
    m_sidebar.start(*plan);
}

} // namespace proofdeck
