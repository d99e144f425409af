#include "app/automation/run/liverun.h"

#include "app/review/account/ownership.h"
#include "app/store/runstore.h"

namespace proofdeck {

namespace {

Result<Lock> tryLockRun(const Services &services, qint64 id)
{
    return tryLock(services.folders.data + u"/work/run-%1.lock"_s.arg(id));
}

Run asInterrupted(Run run)
{
    if (!run.isBusy())
        return run;
    const bool hasOpenProposals = std::ranges::any_of(run.proposals, &Proposal::isOpen);
    if (run.state == Run::State::Running) {
        run.state = hasOpenProposals ? Run::State::Waiting : Run::State::Failed;
        run.problem = Tr::tr("Proofdeck was closed while the agent was at work.");
    } else if (hasOpenProposals) {
        run.state = Run::State::Waiting;
        run.problem = Tr::tr("Proofdeck was closed while publishing. If you publish again, no step is repeated.");
    } else {
        run.state = Run::State::Published;
        run.problem.clear();
    }
    run.transcript.endTurn();
    return run;
}

/// A run that is stored as busy, and that no program has locked, was interrupted.
Run withInterruptionDetected(const Services &services, const Run &run)
{
    return run.isBusy() && tryLockRun(services, run.id).value_or(nullptr) ? asInterrupted(run) : run;
}

Result<QStringList> keysOfRuns(const Services &services, const std::optional<ReviewId> &review)
{
    if (review) {
        const auto key = ownKey(services, *review);
        return key ? Result<QStringList>({*key}) : failure(key);
    }
    const auto topics = ownTopicsIn(services, {u"run"_s});
    if (!topics)
        return failure(topics);
    auto keys = RunStore(services.database).keysOfCheckouts();
    if (!keys)
        return keys;
    for (const StoredTopic &stored : *topics)
        keys->append(stored.key);
    return keys;
}

Result<> requireOwnRun(const Services &services, qint64 id)
{
    const auto own = keysOfRuns(services, std::nullopt);
    if (!own)
        return failure(own);
    const auto key = RunStore(services.database).keyOf(id);
    if (!key)
        return failure(key);
    if (!own->contains(*key))
        return failure(Error::Kind::Forbidden, Tr::tr("Run %1 belongs to another account.").arg(id),
                       Tr::tr("Sign in with that account to see it."));
    return {};
}

std::unexpected<Error> changedElsewhere(qint64 id)
{
    return failure(Error::Kind::Conflict, Tr::tr("Run %1 was changed by another Proofdeck window or command.").arg(id),
                   Tr::tr("Look at it again."));
}

} // namespace

LiveRun::LiveRun(Services services, Run run) : m_services(std::move(services)), m_run(std::move(run)), m_owner(owner())
{
    m_saveDelay.setSingleShot(true);
    m_saveDelay.setInterval(std::chrono::seconds(2));
    // A failure here comes up again when the turn ends, and is reported then.
    connect(&m_saveDelay, &QTimer::timeout, this, [this] { std::ignore = save(); });
}

Result<LiveRunPtr> LiveRun::open(const Services &services, qint64 id)
{
    const auto run = RunStore(services.database).load(id);
    if (!run)
        return failure(run);
    if (const auto own = requireOwnRun(services, id); !own)
        return failure(own);
    return std::make_shared<LiveRun>(services, withInterruptionDetected(services, *run));
}

void LiveRun::cancel()
{
    if (const LifetimePtr lifetime = m_lifetime; lifetime && m_run.state == Run::State::Running)
        lifetime->close();
}

void LiveRun::answer(int question, const QString &option)
{
    const auto request = std::ranges::find(m_questions, question, &PermissionRequest::id);
    if (request == m_questions.end())
        return;
    const auto chosen = std::ranges::find(request->options, option, &PermissionRequest::Option::id);
    const bool allows = chosen != request->options.end() && chosen->allows;
    const QString text = (allows ? Tr::tr("Allowed: %1") : Tr::tr("Refused: %1")).arg(request->title);
    m_questions.erase(request);
    step(u"permission"_s, text);
    emit answered(question, option);
}

Result<> LiveRun::amend(const QString &key, bool isKept, const QString &body)
{
    Run amended = m_run;
    const auto proposal = std::ranges::find(amended.proposals, key, &Proposal::key);
    if (m_run.state != Run::State::Waiting || proposal == amended.proposals.end() || !proposal->isOpen())
        return {};
    proposal->isKept = isKept;
    proposal->isAmended = proposal->isAmended || proposal->body() != body;
    proposal->setBody(body);
    const RunStore store(m_services.database);
    auto saved = m_services.database->transaction([&]() -> Result<> {
        const auto stored = store.loadOutcome(m_run.id);
        if (stored
            && (stored->proposals != m_run.proposals
                || withInterruptionDetected(m_services, *stored).state != Run::State::Waiting))
            return changedElsewhere(m_run.id);
        return stored ? store.saveOutcome(amended) : failure(stored);
    });
    if (saved)
        m_run = amended;
    emit changed();
    return saved;
}

Result<> LiveRun::reload()
{
    if (isClaimed())
        return {};
    const auto stored = RunStore(m_services.database).load(m_run.id);
    if (!stored)
        return failure(stored);
    m_run = withInterruptionDetected(m_services, *stored);
    emit changed();
    return {};
}

Result<> LiveRun::claim(Run::State state)
{
    const auto lock = tryLockRun(m_services, m_run.id);
    if (lock && !*lock)
        return failure(Error::Kind::Conflict, Tr::tr("Run %1 is busy.").arg(m_run.id),
                       Tr::tr("Wait until it has finished."));
    const auto stored = lock ? RunStore(m_services.database).load(m_run.id) : failure(lock);
    if (!stored)
        return failure(stored);
    if (const Run seen = std::exchange(m_run, asInterrupted(*stored));
        seen.proposals != m_run.proposals || (!seen.isBusy() && seen.state != m_run.state)) {
        emit changed();
        return changedElsewhere(m_run.id);
    }
    m_lock = *lock;
    m_lifetime = Lifetime::within(*m_services.network);
    auto claimed = update([&](Run &run) {
        run.state = state;
        run.problem.clear();
    });
    if (!claimed) {
        m_lock.reset();
        std::ignore = reload();
    }
    return claimed;
}

Result<> LiveRun::update(const std::function<void(Run &)> &change)
{
    change(m_run);
    m_saveDelay.stop();
    auto saved = save();
    emit changed();
    return saved;
}

Result<> LiveRun::release(Run::State state, const QString &problem)
{
    const Lock held = std::exchange(m_lock, nullptr);
    return update([&](Run &run) {
        run.state = state;
        run.problem = m_secrets.masked(problem);
        run.transcript.endTurn();
    });
}

void LiveRun::note(const TranscriptEntry &part)
{
    m_run.transcript.add(part, m_secrets);
    if (isClaimed() && !m_saveDelay.isActive())
        m_saveDelay.start();
    TranscriptEntry told = part;
    told.mask(m_secrets);
    emit noted(told);
    emit changed();
}

void LiveRun::ask(const PermissionRequest &question)
{
    PermissionRequest shown = question;
    shown.title = m_secrets.masked(shown.title);
    shown.detail = m_secrets.masked(shown.detail);
    m_questions.append(shown);
    emit changed();
    emit asked(shown);
}

void LiveRun::noteRefusal(const Endpoint &host)
{
    constexpr qsizetype mostRefusals = 20;
    const QString name = host.text();
    if (m_run.refusedHosts.contains(name) || m_run.refusedHosts.size() >= mostRefusals
        || !m_secrets.foundIn(name).isEmpty())
        return;
    m_run.refusedHosts.append(name);
    warn(u"refused"_s, Tr::tr("The sandbox refused a connection to %1.").arg(name));
}

void LiveRun::addSecrets(const Secrets &secrets)
{
    m_secrets.add(secrets);
    m_run.transcript.mask(secrets);
    noteReport(m_run.report);
}

void LiveRun::noteReport(AgentReport report)
{
    report.model = m_secrets.masked(report.model);
    for (PlanStep &step : report.plan)
        step.text = m_secrets.masked(step.text);
    m_run.report = report;
    emit changed();
}

void LiveRun::dropQuestions()
{
    m_questions.clear();
    emit changed();
}

Result<QString> LiveRun::owner() const
{
    return signedInLogin(m_services.as(Role::User), m_run.origin().server);
}

Result<> LiveRun::save() const
{
    const auto signedIn = owner();
    if (!signedIn)
        return failure(signedIn);
    const bool hasSignedOut = m_owner && !m_owner->isEmpty() && *m_owner != *signedIn;
    return RunStore(m_services.database).save(hasSignedOut ? withoutOthersText(m_run) : m_run);
}

Result<Run> loadRunOutcome(const Services &services, qint64 id)
{
    const auto run = RunStore(services.database).loadOutcome(id);
    return run ? withInterruptionDetected(services, *run) : run;
}

Result<QList<Run>> listRuns(const Services &services, const std::optional<ReviewId> &review)
{
    const auto keys = keysOfRuns(services, review);
    auto runs = keys ? RunStore(services.database).list(*keys) : failure(keys);
    for (qsizetype at = 0; runs && at < runs->size(); ++at)
        (*runs)[at] = withInterruptionDetected(services, runs->at(at));
    return runs;
}

} // namespace proofdeck
