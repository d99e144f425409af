#include "app/desktop/ask/seeddialog.h"

#include "app/desktop/agent/programchoice.h"
#include "app/review/settingsfile.h"

namespace proofdeck {

SeedDialog::SeedDialog(ReviewDocument &document, SnapshotPtr snapshot, QuestionSubject subject, QWidget *parent)
    : QDialog(parent)
    , m_services(document.services)
    , m_snapshot(std::move(snapshot))
    , m_subject(std::move(subject))
    , m_panel(new AgentPanel(document.cards))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Private Question"));
    column(this)->addWidget(m_panel);
    resize(QSize(860, 760).boundedTo(parent->window()->size()));
    m_panel->setTask(task());
    m_panel->setFocus();
    connect(m_panel, &AgentPanel::requestChanged, this, &SeedDialog::showSeed);
    connect(m_panel, &AgentPanel::sendRequested, this, &SeedDialog::send);
    connect(m_panel, &AgentPanel::closeRequested, this, &QDialog::reject);
    showSeed();
}

void SeedDialog::showSeed()
{
    const auto settings = loadSettings(m_services, m_snapshot->topic.ref.repo);
    m_settings = settings.value_or(Settings());
    showPrograms(*m_panel, m_settings);
    showChosenProgram(*m_panel, m_services, m_settings, task());
    const auto seed = settings
        ? buildQuestionSeed(*m_snapshot, m_subject,
                            privateSeedRequest(m_settings, m_panel->program(), m_panel->instruction()))
        : failure(settings);
    if (!seed)
        m_panel->banner().showMessage(Banner::Tone::Danger, seed.error().text());
    m_seed = seed.value_or(Seed());
    m_panel->showSeed(m_seed);
}

void SeedDialog::send()
{
    auto plan = planPrivateRun(m_snapshot, m_settings, task(), m_seed, m_panel->program());
    if (!plan) {
        m_panel->banner().showMessage(Banner::Tone::Danger, plan.error().text());
        return;
    }
    plan->question = m_panel->instruction().trimmed();
    plan->model = m_panel->model();
    accept();
    emit runRequested(*plan);
}

} // namespace proofdeck
