#include "app/desktop/agent/runcontroller.h"

#include "app/automation/publish/publish.h"
#include "app/automation/run/followupturn.h"
#include "app/automation/run/turnrecovery.h"
#include "app/automation/watch/queue.h"
#include "app/review/account/accounts.h"
#include "app/review/settingsfile.h"
#include "models/diff/patchfile.h"
#include "models/rules/settingsedits.h"
#include "views/widgets/question.h"

namespace proofdeck {

RunController::RunController(ReviewDocument &document, Workspace &workspace, QWidget &page)
    : m_document(document)
    , m_page(page)
    , m_workspace(workspace)
    , m_changesContext({}, workspace.highlighter())
{
    m_showDelay.setSingleShot(true);
    m_showDelay.setInterval(std::chrono::milliseconds(60));
    connect(&m_showDelay, &QTimer::timeout, this, &RunController::show);
    connect(&workspace.runs(), &OpenRuns::started, this, [this](const LiveRunPtr &live) {
        if (!live->run().isQuestion() && live->run().review().key() == m_document.id.key()) {
            makeViews();
            watch(live);
            refresh();
        }
    });
}

void RunController::makeViews()
{
    if (m_panel)
        return;
    m_panel = new RunPanel(m_document.editor, m_document.cards.markdown());
    m_approval = new ApprovalPane;
    m_changesPane = m_workspace.makeFilesPane(m_changes, m_changesContext, false);
    m_approval->setChangesPane(m_changesPane);
    connect(m_approval, &ApprovalPane::draftRequested, this, &RunController::draftRequested);
    connect(m_panel, &RunPanel::runChosen, this, &RunController::select);
    connect(m_panel, &RunPanel::answered, this,
            [this](int question, const QString &option) { m_live->answer(question, option); });
    connect(m_panel, &RunPanel::cancelRequested, this, &RunController::cancel);
    connect(m_panel, &RunPanel::followUpRequested, this, [this] { followUp(); });
    connect(&m_panel->refusals(), &RefusalBanner::allowed, this, &RunController::allowHost);
    connect(m_approval, &ApprovalPane::publishRequested, this, &RunController::publish);
    connect(m_approval, &ApprovalPane::discardRequested, this, [this] {
        whenDone(discardRun(m_live), this, [this](const Result<> &done) {
            if (!done)
                emit failed(done.error());
        });
    });
    connect(m_approval, &ApprovalPane::amended, this, [this](const QString &key, bool isKept, const QString &body) {
        if (const auto amended = m_live->amend(key, isKept, body); !amended) {
            emit failed(amended.error());
            refresh();
        }
    });
    emit viewsMade();
}

RunController::~RunController()
{
    for (const std::weak_ptr<LiveRun> &started : std::as_const(m_started)) {
        if (const LiveRunPtr live = started.lock()) {
            live->disconnect(this);
            live->cancel();
        }
    }
}

bool RunController::isWorking() const
{
    return std::ranges::any_of(m_started, [](const std::weak_ptr<LiveRun> &started) {
        return !started.expired() && started.lock()->isClaimed();
    });
}

void RunController::refresh()
{
    const QList<Run> runs = showList();
    const auto waiting = std::ranges::find(runs, Run::State::Waiting, &Run::state);
    if (!runs.isEmpty())
        select(m_live ? m_live->run().id : waiting == runs.end() ? runs.first().id : waiting->id);
}

void RunController::select(qint64 id)
{
    makeViews();
    const auto live = m_workspace.runs().open(id);
    const auto fresh = live ? (*live)->reload() : failure(live);
    if (!fresh) {
        emit failed(fresh.error());
        return;
    }
    m_live = *live;
    m_refusedHosts.reset();
    watch(m_live);
    m_poster = m_live->run().checkout ? tr("Nothing is committed or staged, and your own edits stay.")
        : hasAccount(m_document.services.as(Role::Agent), m_document.topicRef().repo.server)
        ? tr("It is published under the agent's own account.")
        : tr("It is published under your account, marked as the agent's.");
    show();
    emit currentChanged();
    whenDone(recoverTurnOf(m_live), this, [this](const Result<> &recovered) {
        if (!recovered)
            m_panel->banner().showMessage(
                Banner::Tone::Warning,
                tr("What an interrupted turn changed cannot be read. %1").arg(recovered.error().text()));
        emit currentChanged();
    });
}

void RunController::start(const RunPlan &plan, const std::optional<Job> &job,
                          const std::function<void(const Result<> &)> &begun)
{
    whenDone(checkPlan(m_document.services, plan), this, [=, this](const Result<CheckedPlan> &checked) {
        if (!checked && checked.error().kind == Error::Kind::NeedsConsent) {
            begun(cancelled());
            askAboutBranch(checked.error(), [=, this] {
                RunPlan accepted = plan;
                accepted.isBranchAccepted = true;
                start(accepted, job, begun);
            });
            return;
        }
        const auto live = checked ? createRunFor(m_document.services, checked->plan, job) : failure(checked);
        if (!live) {
            begun(failure(live));
            return;
        }
        m_workspace.runs().adopt(*live);
        select((*live)->run().id);
        begun({});
        awaitTurn(*live, runFirstTurnFor(*live, *checked, job));
    });
}

void RunController::cancel()
{
    if (m_live)
        m_live->cancel();
}

void RunController::watch(const LiveRunPtr &live)
{
    LiveRun *watched = live.get();
    const qint64 id = watched->run().id;
    m_watched.insert(id, watched->run().state);
    watched->disconnect(this);
    connect(watched, &LiveRun::asked, this, [this, id, watched] {
        // Unattended, a question is answered at once.
        QTimer::singleShot(0, this, [this, id, run = QPointer(watched)] {
            if (run && !run->questions().isEmpty())
                emit attentionWanted(id, tr("The agent asks for permission."));
        });
    });
    connect(watched, &LiveRun::noted, this, [this](const TranscriptEntry &part) {
        if (part.kind == TranscriptEntry::Kind::Step && part.key == "draft"_L1)
            emit draftChanged();
    });
    connect(watched, &LiveRun::changed, this, [this, id, watched] {
        const Run::State now = watched->run().state;
        const Run::State before = std::exchange(m_watched[id], now);
        if (now == before && !watched->run().isBusy() && watched == m_live.get())
            show();
        else if (now == before && !m_showDelay.isActive())
            m_showDelay.start();
        if (now == before)
            return;
        showList();
        show();
        emit currentChanged();
        if (!watched->run().isBusy())
            emit topicChanged();
        if (before == Run::State::Running)
            emit attentionWanted(id,
                                 now == Run::State::Waiting
                                     ? tr("The agent has finished, and its result waits for your approval.")
                                     : now == Run::State::Failed ? tr("The agent's run failed.")
                                                                 : tr("The agent's run has ended."));
    });
}

void RunController::show()
{
    m_showDelay.stop();
    if (!m_live)
        return;
    const Run &run = m_live->run();
    m_panel->showRun(run, m_live->questions(), m_live->isClaimed(), m_isPreparing);
    showRefusals();
    if (const QByteArray &patch = run.shownPatch();
        !patch.isSharedWith(m_shownPatch) && std::exchange(m_shownPatch, patch) != patch) {
        const auto changes = patch.isEmpty() ? Diff() : parsePatch(patch);
        if (!changes)
            emit failed(changes.error());
        m_changes.setDiff(changes.value_or(Diff()), false);
        m_changesPane->setTreeShown(m_changes.fileCount() > 1);
    }
    m_approval->showRun(run, m_changes.diff(), m_poster);
    m_approval->setEnabled(!m_isPreparing);
}

QList<Run> RunController::showList()
{
    auto runs = listRuns(m_document.services, m_document.id);
    if (!runs) {
        emit failed(runs.error());
        return {};
    }
    // Those have cards of their own.
    runs->removeIf(std::mem_fn(&Run::isQuestion));
    if (!runs->isEmpty())
        makeViews();
    if (m_panel)
        m_panel->showRuns(*runs);
    return *runs;
}

void RunController::followUp(const QString &acceptedHead)
{
    const TextSlot slot = m_panel->followUpSlot();
    const QString message = m_document.editor.text(slot);
    m_isPreparing = true;
    m_panel->banner().hide();
    show();
    whenDone(checkFollowUp(m_live, true, [acceptedHead](const QString &head) { return head == acceptedHead; }), this,
             [=, this, live = m_live](const Result<CheckedPlan> &checked) {
                 m_isPreparing = false;
                 show();
                 if (!checked && checked.error().kind == Error::Kind::NeedsConsent) {
                     // Consent holds for the head that the page shows, so a newer one must be shown first.
                     emit topicChanged();
                     askAboutBranch(checked.error(), [this, head = m_document.revision.head] { followUp(head); });
                 } else if (!checked) {
                     m_panel->banner().showMessage(Banner::Tone::Danger, checked.error().text());
                 } else {
                     awaitTurn(live, runFollowUp(live, *checked, message));
                     // From here on the transcript holds it.
                     if (live->isClaimed() && m_document.editor.text(slot) == message)
                         m_document.editor.closeText(slot);
                 }
             });
}

void RunController::showRefusals()
{
    const Run &run = m_live->run();
    // One question at a time, and the agent waits for the other.
    QStringList hosts = m_live->questions().isEmpty() ? run.refusedHosts : QStringList();
    if (std::exchange(m_refusedHosts, hosts) == hosts)
        return;
    if (!hosts.isEmpty()) {
        // Allowing a host reports settings that cannot be read.
        const auto settings = loadSettings(m_document.services, run.ref.repo).value_or(Settings());
        const SandboxPolicy policy = settings.program(run.agent).value_or(AgentSpec()).sandbox;
        hosts.removeIf([&](const QString &host) { return policy.admits(Endpoint::parse(host).value_or(Endpoint())); });
    }
    m_panel->refusals().showHosts(hosts, run.agent);
}

void RunController::allowHost(const QString &host, RefusalBanner::Scope scope)
{
    const Run &run = m_live->run();
    const auto edited = editSettings(m_document.services, [&](const QByteArray &saved) -> Result<QByteArray> {
        const auto endpoint = parseListedHost(host);
        if (!endpoint)
            return failure(endpoint);
        if (scope == RefusalBanner::Scope::Repository && run.ref.repo.name.isEmpty())
            return failure(Error::Kind::BadInput, tr("This checkout has no remote on a forge."),
                           tr("Allow the host for the agent."));
        return scope == RefusalBanner::Scope::Agent ? withHostForAgent(saved, run.agent, *endpoint)
                                                    : withHostForRepository(saved, run.ref.repo, *endpoint);
    });
    m_panel->banner().showMessage(edited ? Banner::Tone::Success : Banner::Tone::Danger,
                                  edited ? tr("%1 is allowed, starting with the next run or follow-up.").arg(host)
                                         : edited.error().text());
    m_refusedHosts.reset();
    showRefusals();
    emit m_workspace.settingsChanged();
}

void RunController::publish()
{
    m_started.append(m_live);
    whenDone(publishRun(m_live), this, [this, live = m_live](const Result<> &done) {
        if (!done && (live->run().problem != done.error().text() || done.error().kind == Error::Kind::SignInNeeded))
            emit failed(done.error());
    });
}

void RunController::awaitTurn(const LiveRunPtr &live, Task<> turn)
{
    m_started.append(live);
    whenDone(std::move(turn), this, [this, live](const Result<> &done) {
        if (done)
            emit turnSucceeded(live->run());
        else if (done.error().kind != Error::Kind::Cancelled && live->run().problem != done.error().text())
            emit failed(done.error());
    });
}

void RunController::askAboutBranch(const Error &risk, const std::function<void()> &proceed)
{
    askFirst(&m_page, tr("Run the agent on this branch?"),
             risk.message + u' ' + tr("Go on only if you have read the changes."), tr("&Run"), proceed);
}

} // namespace proofdeck
