#include "app/desktop/agent/seedcontroller.h"

#include "app/automation/taskfacts.h"
#include "app/desktop/agent/programchoice.h"
#include "app/review/account/accounts.h"
#include "app/review/send/comments.h"
#include "app/review/send/relabel.h"
#include "app/review/settingsfile.h"
#include "models/rules/botrequest.h"
#include "models/rules/settingsedits.h"
#include "views/agent/automationdialog.h"
#include "views/widgets/question.h"

#include <QApplication>

namespace proofdeck {

namespace {

QCoro::Task<RepoConfig> fetchRepoConfig(Services services, RepoRef repo)
{
    const auto forge = co_await connectTo(services, repo.server);
    if (!forge)
        co_return readRepoConfig(failure(forge));
    co_return co_await loadRepoConfig(*forge, repo);
}

Task<TaskFacts> fetchTaskFacts(Services services, SnapshotPtr snapshot, AgentTask task)
{
    const auto forge = co_await connectTo(services, snapshot->topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    co_return co_await loadTaskFacts(services, *forge, snapshot, task);
}

DiscussionState::Forecasts forecastsOf(const RuleContext &ruleContext)
{
    const Duties duties = ruleContext.settings.duties();
    QHash<qint64, Forecast> posted = ruleContext.forecaster->posted();
    for (Forecast &forecast : posted)
        forecast = withActor(forecast, duties);
    const auto unsent = [forecaster = ruleContext.forecaster, duties](TextSlot slot, const QString &text,
                                                                      const Placement &placement) {
        return withActor(forecaster->unsent(slot, text, placement), duties);
    };
    return {ruleContext.settings.agent, posted, unsent, ruleContext.forecaster->hasAgentWritten()};
}

Task<QStringList> fetchStrangers(Services services, RuleContext ruleContext)
{
    const auto forge = co_await connectTo(services, ruleContext.snapshot->topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    co_return co_await findStrangers(*forge, ruleContext);
}

QStringList participantsOf(const ReviewSnapshot &snapshot)
{
    QStringList logins;
    for (const Entry &entry : entriesOf(snapshot))
        logins.append(entry.comment.author.login);
    logins.removeDuplicates();
    logins.removeAll(snapshot.viewer.login);
    return logins;
}

} // namespace

SeedController::SeedController(ReviewDocument &document, ReviewLoader &loader, AgentPanel &panel, QWidget &page)
    : m_document(document)
    , m_loader(loader)
    , m_panel(panel)
    , m_page(page)
    , m_applying(document.services.network)
{
    connect(&document.actions, &DiscussionActions::agentRequested, this,
            [this](qint64 id) { preview({runkinds::comment(), id}); });
    connect(&document.actions, &DiscussionActions::taskRequested, this,
            [this](const RunKind *kind) { preview({kind}); });
    connect(&panel, &AgentPanel::requestChanged, this, &SeedController::showSeed);
    connect(&panel, &AgentPanel::sendRequested, this, &SeedController::send);
    connect(&panel, &AgentPanel::botRequested, this,
            [this] { withConfig(this, std::bind_front(&SeedController::askBot, this)); });
}

void SeedController::applyRules()
{
    m_applying.cancel();
    applyRulesAfter(m_ruleContext.value_or(RuleContext()));
}

void SeedController::applyRulesSoon()
{
    constexpr qsizetype mostAtOnce = 250;
    const SnapshotPtr snapshot = m_document.snapshot;
    const Discussion &said = snapshot->discussion;
    if (said.comments.size() + said.inlineComments.size() <= mostAtOnce || isPanelOpen()
        || (m_ruleContext && m_ruleContext->snapshot == snapshot)) {
        applyRules();
        return;
    }
    m_applying.start(
        [&](const LifetimePtr &lifetime) { return makeRuleContextInSteps(m_document.services, lifetime, snapshot); },
        [this](const Result<RuleContext> &made) {
            // A failure is met again there, and reported.
            applyRulesAfter(made.value_or(RuleContext()));
        });
}

/// A page in the background is hidden too, and its seed must stay true all the same.
bool SeedController::isPanelOpen() const
{
    return !m_panel.isHidden() && !m_panel.parentWidget()->isHidden();
}

void SeedController::applyRulesAfter(const RuleContext &earlier)
{
    const bool isFirst = m_ruleContext && !m_ruleContext->snapshot;
    const QString knownProblem = m_ruleContext ? QString() : m_ruleContext.error().message;
    m_ruleContext = makeRuleContext(m_document.services, m_document.snapshot, earlier);
    m_document.discussion.setForecasts(m_ruleContext && m_ruleContext->forecaster ? forecastsOf(*m_ruleContext)
                                                                                  : DiscussionState::Forecasts());
    showPrograms(m_panel, m_ruleContext ? m_ruleContext->settings : Settings());
    showSeed();

    if (!m_ruleContext && m_ruleContext.error().message != knownProblem)
        emit failed(m_ruleContext.error());
    if (isFirst && m_ruleContext && !m_ruleContext->settings.isAgentGiven) {
        withConfig(this, [this](const RepoConfig &config) {
            if (config.source == RepoConfig::Source::File)
                emit agentMissing();
        });
    }
}

void SeedController::preview(const AgentTask &task, const std::optional<Job> &job)
{
    if (!m_document.snapshot)
        return;
    if (std::exchange(m_isAnswerMissing, false))
        m_authors.reset();
    m_task = task;
    m_job = job;
    m_factsLoad.reset();
    m_factsSnapshot.reset();
    m_facts = task.kind->needsFacts() ? std::nullopt : std::optional(TaskFacts());
    m_panel.setTask(task);
    emit previewRequested();
    applyRules();
}

void SeedController::loadFacts()
{
    const SnapshotPtr snapshot = m_document.snapshot;
    const bool areCurrent = m_factsSnapshot && m_factsSnapshot->checks == snapshot->checks
        && m_factsSnapshot->topic.revision() == snapshot->topic.revision();
    if (!m_task.kind->needsFacts() || areCurrent)
        return;
    m_factsSnapshot = snapshot;
    m_facts.reset();
    m_panel.showSeed({});
    m_factsLoad = std::make_unique<QObject>();
    whenDone(fetchTaskFacts(m_document.services, snapshot, m_task), m_factsLoad.get(),
             [this](const Result<TaskFacts> &facts) {
                 if (!facts) {
                     emit failed(facts.error());
                     return;
                 }
                 m_facts = *facts;
                 showSeed();
             });
}

void SeedController::openAutomation()
{
    if (!m_document.snapshot)
        return;
    if (m_applying.isRunning())
        applyRules();
    const Settings settings = m_ruleContext ? m_ruleContext->settings : Settings();
    const QString locked = settings.isAgentOverridden
        ? tr("This repository's entry in %1 sets it.").arg(settingsPath(m_document.services))
        : QString();
    QWidget *front = QApplication::activeModalWidget();
    auto *dialog =
        new AutomationDialog(settings.agent, participantsOf(*m_document.snapshot), locked, front ? front : &m_page);
    connect(dialog, &AutomationDialog::agentChosen, this, [this, dialog](const QString &login) {
        if (const auto chosen = editSettings(m_document.services,
                                             [&](const QByteArray &saved) { return withAgentLogin(saved, login); });
            !chosen) {
            dialog->banner().showMessage(Banner::Tone::Danger, chosen.error().text());
            return;
        }
        dialog->accept();
        m_panel.banner().hide();
        applyRules();
    });
    dialog->showDuties(settings.duties());
    connect(dialog, &AutomationDialog::dutiesChosen, this, [this, dialog](const Duties &duties) {
        const auto edited = editSettings(m_document.services, [&](const QByteArray &saved) {
            return withDuties(saved, m_document.topicRef().repo, duties);
        });
        if (!edited)
            dialog->banner().showMessage(Banner::Tone::Danger, edited.error().text());
        applyRules();
        if (m_ruleContext)
            dialog->showDuties(m_ruleContext->settings.duties());
        emit watchingChanged();
    });
    dialog->open();
    withConfig(dialog, [dialog](const RepoConfig &config) { dialog->showConfig(config); });
}

void SeedController::withConfig(QObject *receiver, const std::function<void(const RepoConfig &)> &done)
{
    whenDone(fetchRepoConfig(m_document.services, m_document.topicRef().repo), receiver, done);
}

SeedRequest SeedController::seedRequest(const TaskFacts &facts) const
{
    SeedRequest request = m_ruleContext->seedRequest(m_task, facts, m_panel.program());
    request.instruction = m_panel.instruction();
    request.strangers = m_strangers.value_or(QStringList());
    return m_job ? seedRequestFor(*m_job, request) : request;
}

bool SeedController::knowsStrangers()
{
    QStringList authors = otherAuthorsIn(*m_ruleContext);
    authors.sort();
    if (std::exchange(m_authors, authors) == authors)
        return m_strangers.has_value();
    m_strangers.reset();
    whenDone(
        fetchStrangers(m_document.services, *m_ruleContext), this, [this, authors](const Result<QStringList> &found) {
            if (m_authors != authors)
                return;
            // Without an answer, none of them is known to have write access.
            m_strangers = found.value_or(authors);
            showSeed();
            if (found)
                return;
            m_isAnswerMissing = true;
            m_panel.banner().showMessage(
                Banner::Tone::Warning,
                tr("Proofdeck could not read who has write access, so the seed marks every author as an outsider. %1")
                    .arg(found.error().message));
        });
    return m_strangers.has_value();
}

void SeedController::showSeed()
{
    if (!isPanelOpen() || !m_document.snapshot)
        return;
    loadFacts();
    if (!m_facts)
        return;
    showChosenProgram(m_panel, m_document.services, m_ruleContext ? m_ruleContext->settings : Settings(), m_task);
    if (m_ruleContext && !knowsStrangers()) {
        m_panel.showSeed({});
        return;
    }
    const auto seed =
        m_ruleContext ? buildSeed(*m_ruleContext->snapshot, seedRequest(*m_facts)) : failure(m_ruleContext);
    if (!seed)
        m_panel.banner().showMessage(Banner::Tone::Danger, seed.error().text());
    else if (!m_ruleContext->forecaster)
        m_panel.banner().showMessage(Banner::Tone::Info,
                                     tr("Name your agent's account to see which comments start it."), tr("Choose…"),
                                     [this] { openAutomation(); });
    else if (m_facts->config.source == RepoConfig::Source::Fallback)
        m_panel.banner().showMessage(Banner::Tone::Warning, m_facts->config.origin());
    m_panel.showSeed(seed.value_or(Seed()));
}

void SeedController::send()
{
    if (!m_ruleContext || !m_facts)
        return;
    auto plan = planRun(*m_ruleContext, seedRequest(*m_facts), m_panel.program());
    if (!plan) {
        emit refused(plan.error());
        return;
    }
    plan->seed = m_panel.text();
    plan->model = m_panel.model();
    m_panel.banner().hide();
    emit runRequested(*plan);
}

void SeedController::askBot(const RepoConfig &config)
{
    // A second click can come before the first one's question is up.
    if (!m_ruleContext || m_isPosting || QApplication::activeModalWidget())
        return;
    const auto request = planBotRequest(*m_ruleContext->snapshot, config, seedRequest({config}));
    if (!request) {
        openAutomation();
    } else if (!request->label.isEmpty()) {
        emit labelRequested(request->label);
    } else {
        const Thread *thread =
            request->threadId ? findThread(m_ruleContext->snapshot->threads, *request->threadId) : nullptr;
        const QString place =
            thread ? tr("the thread on %1").arg(thread->placement.range.text()) : tr("the conversation");
        askFirst(
            &m_panel, tr("Ask the repository's bot?"),
            tr("This is posted in %1, under your name. The bot makes its own prompt, so the seed is not sent.\n\n%2")
                .arg(place, request->text),
            tr("&Post"), [this, request] { post(request->text, request->threadId); });
    }
}

void SeedController::post(const QString &text, std::optional<qint64> threadId)
{
    m_isPosting = true;
    m_panel.banner().showMessage(Banner::Tone::Info, tr("Sending…"));
    whenDone(threadId ? postReply(m_document.services, m_document.snapshot, *threadId, text, {})
                      : postComment(m_document.services, m_document.topicRef(), text, {}),
             this, [this](const Result<Receipt> &receipt) {
                 m_isPosting = false;
                 m_panel.banner().showMessage(receipt ? Banner::Tone::Success : Banner::Tone::Danger,
                                              receipt ? tr("The bot was asked. Refresh later for its answer.")
                                                      : receipt.error().text());
                 m_loader.load();
             });
}

} // namespace proofdeck
