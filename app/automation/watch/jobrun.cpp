#include "app/automation/watch/jobrun.h"

#include "app/automation/publish/publish.h"
#include "app/automation/run/runturn.h"
#include "app/automation/watch/caps.h"
#include "app/automation/watch/claim.h"
#include "app/automation/watch/notice.h"
#include "app/automation/watch/queue.h"
#include "app/review/load/snapshotload.h"
#include "app/review/send/relabel.h"
#include "app/review/settingsfile.h"
#include "app/store/jobstore.h"
#include "models/domain/runjson.h"
#include "models/rules/approval.h"
#include "models/rules/clearedtexts.h"
#include "models/rules/wakes.h"

#include <cmath>

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

constexpr qint64 secondsAfterOutage = 180;

/// A job that this program works on. Others may cancel or replace it in the store at any time.
class Attempt : public QObject
{
public:
    Attempt(Services services, const LifetimePtr &watching, WatchLogPtr log, Job job)
        : services(std::move(services))
        , log(std::move(log))
        , job(std::move(job))
        , m_lifetime(Lifetime::within(*watching))
    {
        connect(this->log.get(), &WatchLog::jobChanged, this, &Attempt::lookAtStore);
        connect(&m_look, &QTimer::timeout, this, &Attempt::lookAtStore);
        m_look.start(500ms);
    }

    /// False, with nothing written, if the job was taken from us.
    [[nodiscard]] Result<bool> update(const std::function<void(Job &)> &edit)
    {
        bool isOurs = false;
        const auto stored = JobStore(services.database).change(job.id, [&](Job &current) {
            isOurs = current.isActive();
            edit(current);
            return isOurs;
        });
        if (!stored)
            return failure(stored);
        if (isOurs && std::exchange(job, *stored).state != stored->state)
            log->noteJob(job);
        return isOurs;
    }

    /// For the last change of an attempt, after which it does not matter whose the job is.
    [[nodiscard]] Result<> leave(const std::function<void(Job &)> &edit)
    {
        const auto updated = update(edit);
        return updated ? Result<>() : failure(updated);
    }

    [[nodiscard]] Result<> finish(Job::State state, const QString &note = {})
    {
        return leave([&](Job &ended) {
            ended.state = state;
            ended.note = note;
            ended.notice.clear();
        });
    }

    void limitTo(std::chrono::seconds limit)
    {
        services.clock->after(limit, this, [this] {
            m_isOverdue = true;
            stop();
        });
    }

    void follow(const LiveRunPtr &live)
    {
        emit log->runStarted(live);
        connect(m_lifetime.get(), &Lifetime::closing, live.get(), &LiveRun::cancel);
        connect(live.get(), &LiveRun::noted, this, [this, run = &live->run()](const TranscriptEntry &part) {
            if (part.kind != TranscriptEntry::Kind::Step && part.kind != TranscriptEntry::Kind::Warning)
                return;
            QJsonObject event = eventJson(*run, part);
            event.insert(u"job"_s, job.id);
            emit log->logged(event);
        });
    }

    [[nodiscard]] bool isStopped() const { return m_lifetime->isClosed(); }
    [[nodiscard]] bool isOverdue() const { return m_isOverdue; }

    const Services services;
    const WatchLogPtr log;
    Job job;

private:
    /// From the event loop, since the task that this wakes may end and destroy us.
    void stop()
    {
        QMetaObject::invokeMethod(
            m_lifetime.get(), [lifetime = std::weak_ptr(m_lifetime)] { lifetime.lock()->close(); },
            Qt::QueuedConnection);
    }

    void lookAtStore()
    {
        if (const auto stored = JobStore(services.database).load(job.id); stored && stored->isFinished())
            stop();
    }

    LifetimePtr m_lifetime;
    QTimer m_look;
    bool m_isOverdue = false;
};

using AttemptPtr = std::shared_ptr<Attempt>;

/// Labels that are added together arrive one by one, so the one that excludes the agent may have come after the poll.
bool isLabelOverruled(const Job &job, const SnapshotPtr &snapshot, const QString &agent, const RepoConfig &config)
{
    if (job.wake.reasonText() != "label"_L1 || config.source == RepoConfig::Source::Fallback)
        return false;
    return std::ranges::all_of(findNewWakes(snapshot, agent, config, {}, false, {}),
                               [](const Wake &wake) { return wake.reason.has_value(); });
}

/// Why there is nothing to do. Empty if there is.
QString reasonToSkip(const Job &job, const SnapshotPtr &loaded, const QString &agent, const RepoConfig &config)
{
    const PullSnapshot &snapshot = *loaded;
    if (isAnswered(job.wake, snapshot.discussion, snapshot.viewer, agent))
        return Tr::tr("It was answered elsewhere.");
    if (snapshot.topic.state != Topic::State::Open)
        return Tr::tr("%1 is no longer open.").arg(job.ref.label());
    if (isLabelOverruled(job, loaded, agent, config))
        return Tr::tr("Its labels no longer call for the agent.");
    const auto comment = findComment(snapshot.topic, snapshot.discussion, job.wake.request.id);
    return comment ? QString() : Tr::tr("The comment was deleted.");
}

/// Fails as `NeedsConsent` if the job must wait for a person after all.
Task<RunPlan> planUnattended(WatchContext context, Job job, SnapshotPtr snapshot, RepoConfig config)
{
    if (const auto room = co_await requireRoomUnderCaps(context, job, snapshot); !room)
        co_return failure(room);
    RuleContext ruleContext{snapshot, context.settings};
    const auto strangers = co_await findStrangers(context.forge, ruleContext);
    const auto earlier = strangers ? changesLeftFor(context.services, job) : failure(strangers);
    if (!earlier)
        co_return failure(earlier);
    if (const QString author = whoSwappedText(job, *snapshot, *strangers); !author.isEmpty())
        co_return failure(
            Error::Kind::NeedsConsent,
            Tr::tr("%1, who is not known to have write access, changed their text after this was asked for.")
                .arg(author));
    ruleContext.strangers = *strangers;
    auto plan = planRun(ruleContext, seedRequestFor(job, ruleContext.seedRequest(job.wake.task, config)));
    if (!plan)
        co_return plan;
    plan->isAttended = false;
    plan->isUnattended = true;
    plan->trigger = job.wake.key;
    plan->memory = job.memory;
    plan->startsFrom = *earlier;
    co_return plan;
}

/// Null if the job turned out to need no run.
Task<LiveRunPtr> runTurnOf(AttemptPtr attempt, WatchContext context)
{
    const Job job = attempt->job;
    const auto snapshot = co_await loadSnapshot(context.forge, job.ref);
    if (!snapshot)
        co_return failure(snapshot);
    const auto config = co_await requireRepoConfig(context.forge, job.ref.repo);
    if (!config)
        co_return failure(config);
    if (const QString reason = reasonToSkip(job, *snapshot, context.settings.agent, *config); !reason.isEmpty()) {
        const auto finished = attempt->finish(Job::State::Done, reason);
        co_return finished ? Result<LiveRunPtr>() : failure(finished);
    }
    const auto plan = co_await planUnattended(context, job, *snapshot, *config);
    if (!plan)
        co_return failure(plan);
    const auto cleared = co_await clearPlan(context.services, *plan);
    const auto live = !cleared ? failure(cleared)
        : attempt->isStopped() ? cancelled()
                               : createRun(context.services, cleared->plan);
    if (!live)
        co_return live;
    attempt->follow(*live);
    const auto isOurs = attempt->update([&](Job &running) { running.runId = (*live)->run().id; });
    if (!isOurs || !*isOurs)
        (*live)->cancel();
    const auto done = co_await runFirstTurn(*live, *cleared);
    if (!isOurs)
        co_return failure(isOurs);
    co_return done ? live : failure(done);
}

Task<> workOn(AttemptPtr attempt, WatchContext context)
{
    // The result of an earlier attempt is published, and not made again.
    auto live = attempt->job.runId == 0 ? LiveRunPtr() : LiveRun::open(context.services, attempt->job.runId);
    if (!live && live.error().kind != Error::Kind::NotFound)
        co_return failure(live);
    const LiveRunPtr earlierRun = live ? *live : nullptr;
    const Run::State earlier = earlierRun ? earlierRun->run().state : Run::State::Failed;
    // Between two attempts a person can take up a result that waits.
    if (earlier == Run::State::Discarded)
        co_return attempt->finish(Job::State::Dismissed);
    if (earlierRun && earlierRun->run().isBusy())
        co_return attempt->leave([](Job &job) { job.isHandedOver = true; });
    if (earlier == Run::State::Waiting)
        attempt->follow(*live);
    else if (earlier != Run::State::Published && earlier != Run::State::Silent)
        live = co_await runTurnOf(attempt, context);
    if (!live || !*live)
        co_return live ? Result<>() : failure(live);

    const Run &run = (*live)->run();
    if (const QString reason = reasonForApproval(run); run.state == Run::State::Waiting && !reason.isEmpty()) {
        co_return attempt->leave([&](Job &job) {
            job.state = Job::State::Approval;
            job.note = reason;
            job.isHandedOver = true;
        });
    }
    if (run.state == Run::State::Waiting) {
        const auto isOurs = attempt->update([](Job &job) { job.state = Job::State::Publishing; });
        if (!isOurs)
            co_return failure(isOurs);
        if (const auto published = co_await (*isOurs ? publishRun(*live) : discardRun(*live)); !published)
            co_return published;
    }
    co_return attempt->finish(Job::State::Done,
                              run.state == Run::State::Silent ? Tr::tr("The agent chose to say nothing.") : QString());
}

Task<> claimAndWork(AttemptPtr attempt, WatchContext context)
{
    const auto claim = co_await claimRequest(context, attempt->job);
    if (!claim)
        co_return failure(claim);
    if (*claim == ClaimOutcome::Settled)
        co_return attempt->finish(Job::State::Dismissed, Tr::tr("Another watcher took it."));
    if (*claim == ClaimOutcome::Held) {
        co_return attempt->leave([&](Job &job) {
            job.state = Job::State::Queued;
            job.note = Tr::tr("Another watcher is at work on it.");
            job.notBefore = context.services.clock->now().addSecs(secondsAfterOutage);
            --job.attempts;
        });
    }
    const auto done = co_await workOn(attempt, context);
    std::ignore = co_await releaseRequest(context, attempt->job);
    co_return done;
}

/// Decides what comes after a failure. True if that is a notice. With `isCutOff` it costs no attempt.
Result<bool> settleFailure(Attempt &attempt, Error error, bool isCutOff, const WatchSettings &settings)
{
    using Kind = Error::Kind;
    if (error.kind == Kind::Cancelled && attempt.isOverdue())
        error = {Kind::TimedOut, Tr::tr("The job took longer than watch.job_timeout allows.")};
    const bool isStopping = attempt.isStopped() || attempt.services.network->isClosed();
    bool isNoticeDue = false;
    const auto isOurs = attempt.update([&](Job &job) {
        const QDateTime now = attempt.services.clock->now();
        job.note = error.text();
        job.state = Job::State::Queued;
        if (error.kind == Kind::Cancelled && !isStopping) {
            job.state = Job::State::Cancelled;
        } else if (error.kind == Kind::Cancelled || isCutOff) {
            --job.attempts;
            job.note = error.kind == Kind::Cancelled ? Tr::tr("The watcher stopped.") : job.note;
            job.notBefore = error.kind == Kind::Cancelled ? now : now.addSecs(secondsAfterOutage);
        } else if (error.kind == Kind::NeedsConsent) {
            job.state = Job::State::Waiting;
            job.isCleared = false;
        } else if (noticeFor(error) == "retries"_L1 && job.attempts <= settings.retries) {
            job.notBefore = now.addSecs(settings.retryDelay.count()
                                        * static_cast<qint64>(std::pow(3, std::min(job.attempts - 1, 6))));
        } else {
            // A comment that may not have been meant for the agent gets no word from it.
            isNoticeDue = !job.wake.isSoft();
            job.state = isNoticeDue ? Job::State::Publishing : Job::State::Failed;
            job.notice = isNoticeDue ? noticeFor(error) : QString();
        }
    });
    if (!isOurs)
        return isOurs;
    return *isOurs && isNoticeDue;
}

} // namespace

Result<Lock> tryLockJob(const Services &services, qint64 id)
{
    return tryLock(services.folders.data + u"/work/job-%1.lock"_s.arg(id));
}

Task<> attemptJob(Services services, LifetimePtr lifetime, WatchLogPtr log, qint64 id)
{
    bool isTaken = false;
    const auto job = JobStore(services.database).change(id, [&](Job &queued) {
        isTaken = !queued.isHandedOver && (queued.state == Job::State::Queued || queued.isActive());
        if (queued.state != Job::State::Publishing)
            queued.state = Job::State::Running;
        queued.note = queued.notice.isEmpty() ? QString() : queued.note;
        ++queued.attempts;
        return isTaken;
    });
    if (!job || !isTaken)
        co_return job ? Result<>() : failure(job);
    log->noteJob(*job);
    const auto attempt = std::make_shared<Attempt>(services, lifetime, log, *job);
    const auto context = co_await takeContext(services, job->ref.repo);
    // Without a station nothing runs and no attempt is spent, so the limits do not matter.
    const WatchSettings settings = context ? context->settings.watch : WatchSettings();
    attempt->limitTo(settings.jobLimit);

    if (job->notice.isEmpty()) {
        Result<> done = context ? Result<>() : failure(context);
        if (done && !context->settings.isUnattended)
            done = failure(Error::Kind::NeedsConsent, Tr::tr("The repository no longer runs unattended."));
        // A job that kills its watcher must not do so for ever.
        else if (done && job->attempts > settings.retries + 2)
            done = failure(Error::Kind::Agent, Tr::tr("Proofdeck ended during each attempt."));
        else if (done)
            done = co_await claimAndWork(attempt, *context);
        if (done)
            co_return Result<>();
        const auto isNoticeDue = settleFailure(*attempt, done.error(), !context || done.error().isOutage(), settings);
        if (!isNoticeDue)
            co_return failure(isNoticeDue);
        if (!*isNoticeDue)
            co_return Result<>();
    }
    const auto posted = context ? co_await postNotice(*context, attempt->job) : failure(context);
    if (!posted && posted.error().kind == Error::Kind::Cancelled)
        co_return Result<>();
    if (!posted && (!context || posted.error().isOutage()))
        co_return attempt->leave([&](Job &due) { due.notBefore = services.clock->now().addSecs(secondsAfterOutage); });
    if (posted)
        log->info(u"notice"_s, attempt->job.notice, {{u"job"_s, id}});
    else
        log->warn(u"notice"_s, posted.error().text(), {{u"job"_s, id}});
    co_return attempt->finish(Job::State::Failed, attempt->job.note);
}

} // namespace proofdeck
