#include "app/automation/watch/jobrun.h"

#include "app/automation/publish/issuework.h"
#include "app/automation/publish/publish.h"
#include "app/automation/run/createrun.h"
#include "app/automation/run/runturn.h"
#include "app/automation/watch/claim.h"
#include "app/automation/watch/jobattempt.h"
#include "app/automation/watch/logging.h"
#include "app/automation/watch/notice.h"
#include "app/automation/watch/unattendedplan.h"
#include "app/review/load/snapshotload.h"
#include "app/store/jobstore.h"
#include "models/rules/approval.h"
#include "models/rules/watchdog.h"

namespace proofdeck {

namespace {

/// Deals with a job that the agent must not run. Gives why, or nothing if it may.
Task<QString> settleWithoutRun(WatchContext context, Job job, SnapshotPtr snapshot)
{
    const RunKind *kind = job.wake.task.kind;
    if (kind == runkinds::fixChecks() && fixesInARow(*snapshot, context.settings.agent) >= mostFixesInARow) {
        if (const auto blocked = co_await moveIssueStage(context.poster, job.ref, IssueStage::Blocked); !blocked)
            co_return blocked;
        job.notice = u"red"_s;
        if (const auto posted = co_await postNotice(context, job); !posted)
            co_return failure(posted);
        co_return Tr::tr("The checks still fail after three fixes in a row.");
    }
    if (kind != runkinds::implement())
        co_return QString();
    const auto pull = co_await findPullOfIssue(context.forge, job.ref);
    if (!pull)
        co_return failure(pull);
    if (!*pull)
        co_return QString();
    if (const auto moved = co_await moveIssueStage(context.poster, job.ref, IssueStage::Opened); !moved)
        co_return moved;
    co_return Tr::tr("%1 already implements this issue.").arg((*pull)->ref.label());
}

/// Null if the job turned out to need no run.
Task<LiveRunPtr> runTurnOf(JobAttemptPtr attempt, WatchContext context)
{
    const auto snapshot = co_await loadSnapshot(context.forge, attempt->job().ref);
    if (!snapshot)
        co_return failure(snapshot);
    const Job job = withLivingRequest(attempt->job(), **snapshot);
    // A head has only one job, so that waits for a check that was run again.
    if (job.wake.key == checksKey((*snapshot)->topic.revision().head) && (*snapshot)->topic.state == Topic::State::Open
        && std::ranges::count((*snapshot)->checks, Check::State::Pending, &Check::state) > 0) {
        const auto left = attempt->leave([&](Job &waiting) {
            waiting.state = Job::State::Queued;
            waiting.note = Tr::tr("A check is running again.");
            waiting.notBefore = context.services.clock->now().addSecs(secondsAfterOutage);
            --waiting.attempts;
        });
        co_return left ? Result<LiveRunPtr>(nullptr) : failure(left);
    }
    const auto config = co_await loadWatchedConfig(context, job.ref.repo);
    if (!config)
        co_return failure(config);
    Result<QString> reason = reasonToSkip(job, *snapshot, context.settings.agent, *config);
    if (reason->isEmpty())
        reason = co_await settleWithoutRun(context, job, *snapshot);
    if (!reason)
        co_return failure(reason);
    if (!reason->isEmpty()) {
        if (const auto finished = attempt->finish(Job::State::Done, *reason); !finished)
            co_return failure(finished);
        co_return LiveRunPtr();
    }

    const auto plan = co_await planUnattended(context, job, *snapshot);
    if (!plan)
        co_return failure(plan);
    const auto cleared = co_await checkPlan(context.services, *plan);
    if (!cleared)
        co_return failure(cleared);
    if (attempt->isStopped())
        co_return cancelled();
    const auto live = createRun(context.services, cleared->plan);
    if (!live)
        co_return live;

    attempt->follow(*live);
    const auto isOurs = attempt->update([&](Job &running) { running.runId = (*live)->run().id; });
    // A cancelled turn still releases the run.
    if (!isOurs || !*isOurs)
        (*live)->cancel();
    const auto done = co_await runTurn(*live, *cleared);
    if (!isOurs)
        co_return failure(isOurs);
    if (!done)
        co_return failure(done);
    co_return live;
}

/// Publishes what the run left waiting, unless that needs a person.
Task<> publishResultOf(JobAttemptPtr attempt, LiveRunPtr live)
{
    if (live->run().state == Run::State::Silent)
        co_return attempt->finish(Job::State::Done, Tr::tr("The agent chose to say nothing."));
    if (live->run().state != Run::State::Waiting)
        co_return attempt->finish(Job::State::Done);
    if (const QString reason = reasonForApproval(live->run()); !reason.isEmpty()) {
        co_return attempt->leave([&](Job &job) {
            job.state = Job::State::Approval;
            job.note = reason;
            job.isHandedOver = true;
        });
    }

    const auto isOurs = attempt->update([](Job &job) { job.state = Job::State::Publishing; });
    if (!isOurs)
        co_return failure(isOurs);
    if (!*isOurs)
        co_return co_await discardRun(live);
    if (const auto published = co_await publishRun(live); !published)
        co_return published;
    co_return attempt->finish(Job::State::Done);
}

/// Null if it has none, or that was pruned.
Result<LiveRunPtr> openEarlierRun(const Services &services, const Job &job)
{
    if (job.runId == 0)
        return LiveRunPtr();
    auto live = LiveRun::open(services, job.runId);
    if (!live && live.error().kind == Error::Kind::NotFound)
        return LiveRunPtr();
    return live;
}

Task<> workOn(JobAttemptPtr attempt, WatchContext context)
{
    const auto earlier = openEarlierRun(context.services, attempt->job());
    if (!earlier)
        co_return failure(earlier);
    if (*earlier) {
        const Run::State state = (*earlier)->run().state;
        // Between two attempts a person can take up a result that waits.
        if (state == Run::State::Discarded)
            co_return attempt->finish(Job::State::Dismissed);
        if ((*earlier)->run().isBusy())
            co_return attempt->leave([](Job &job) { job.isHandedOver = true; });
        // The result of an earlier attempt is published, and not made again.
        if (state == Run::State::Waiting)
            attempt->follow(*earlier);
        if (state == Run::State::Waiting || state == Run::State::Published || state == Run::State::Silent)
            co_return co_await publishResultOf(attempt, *earlier);
    }

    const auto live = co_await runTurnOf(attempt, context);
    if (!live)
        co_return failure(live);
    if (!*live)
        co_return Result<>();
    co_return co_await publishResultOf(attempt, *live);
}

Task<> claimAndWork(JobAttemptPtr attempt, WatchContext context)
{
    const auto claim = co_await claimRequest(context, attempt->job());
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
    std::ignore = co_await releaseRequest(context, attempt->job());
    co_return done;
}

Task<> workIfAllowed(JobAttemptPtr attempt, Result<WatchContext> context)
{
    if (!context)
        co_return failure(context);
    if (!context->settings.isUnattended)
        co_return failure(Error::Kind::NeedsConsent, Tr::tr("The repository no longer runs unattended."));
    // A job that kills its watcher must not do so for ever.
    if (attempt->job().attempts > context->settings.watch.retries + 2)
        co_return failure(Error::Kind::Agent, Tr::tr("Proofdeck was closed or killed during each attempt."));
    co_return co_await claimAndWork(attempt, *context);
}

/// The job has then failed, unless the notice must wait for the forge.
Task<> postLastNotice(JobAttemptPtr attempt, Result<WatchContext> context, ClockPtr clock, WatchLogPtr log)
{
    const Job job = attempt->job();
    Result<> posted;
    if (context)
        posted = co_await postNotice(*context, job);
    else
        posted = failure(context);
    if (posted && (job.wake.task.kind == runkinds::plan() || job.wake.task.kind == runkinds::implement()))
        posted = co_await withoutValue(moveIssueStage(context->poster, job.ref, IssueStage::Blocked));

    if (!posted && posted.error().kind == Error::Kind::Cancelled)
        co_return Result<>();
    if (!posted && (!context || posted.error().isOutage()))
        co_return attempt->leave([&](Job &due) { due.notBefore = clock->now().addSecs(secondsAfterOutage); });
    if (posted)
        log->info(u"notice"_s, job.notice, {{u"job"_s, job.id}});
    else
        log->warn(u"notice"_s, posted.error().text(), {{u"job"_s, job.id}});
    co_return attempt->finish(Job::State::Failed, job.note);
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
        if (queued.notice.isEmpty())
            queued.note.clear();
        ++queued.attempts;
        return isTaken;
    });
    if (!job)
        co_return failure(job);
    if (!isTaken)
        co_return Result<>();
    qCDebug(lcWatch) << "attempt" << job->attempts << "at job" << id;
    log->noteJob(*job);

    const auto attempt = std::make_shared<JobAttempt>(services, lifetime, log, *job);
    const auto context = co_await loadWatchContext(services, job->ref.repo);
    // Without a context nothing runs and no attempt is spent, so the limits do not matter.
    const WatchSettings settings = context ? context->settings.watch : WatchSettings();
    attempt->limitTo(settings.jobLimit);

    if (job->notice.isEmpty()) {
        const auto done = co_await workIfAllowed(attempt, context);
        if (done)
            co_return Result<>();
        const auto isNoticeDue = attempt->recordFailure(done.error(), !context || done.error().isOutage(), settings);
        if (!isNoticeDue)
            co_return failure(isNoticeDue);
        if (!*isNoticeDue)
            co_return Result<>();
    }
    co_return co_await postLastNotice(attempt, context, services.clock, log);
}

} // namespace proofdeck
