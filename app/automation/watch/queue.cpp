#include "app/automation/watch/queue.h"

#include "app/automation/run/createrun.h"
#include "app/automation/run/runturn.h"
#include "app/automation/run/turnfolder.h"
#include "app/store/jobstore.h"
#include "app/store/runstore.h"

namespace proofdeck {

namespace {

constexpr int mostFinishedListed = 100;

Job::State stateAfter(Run::State state)
{
    static constexpr std::array states{Job::State::Running,   Job::State::Approval, Job::State::Publishing,
                                       Job::State::Done,      Job::State::Done,     Job::State::Failed,
                                       Job::State::Cancelled, Job::State::Dismissed};
    return states[static_cast<size_t>(state)];
}

Result<Job> syncWithRun(const Services &services, const Job &listed)
{
    if (!listed.isHandedOver)
        return listed;
    const auto run = loadRunOf(services, listed);
    if (!run)
        return failure(run);
    if (run->id == 0 || stateAfter(run->state) == listed.state)
        return listed;
    return JobStore(services.database).change(listed.id, [&](Job &job) {
        job.state = stateAfter(run->state);
        job.note = run->state == Run::State::Silent ? Tr::tr("The agent chose to say nothing.") : run->problem;
        return job.isHandedOver && job.runId == run->id;
    });
}

Result<Job> changeIf(const Services &services, qint64 id, const QString &refusal,
                     const std::function<bool(Job &)> &edit)
{
    const JobStore store(services.database);
    const auto listed = store.load(id);
    const auto current = listed ? syncWithRun(services, *listed) : listed;
    bool isChanged = false;
    auto job = current ? store.change(id, [&](Job &edited) { return isChanged = edit(edited); }) : current;
    if (job && !isChanged)
        return failure(Error::Kind::Conflict, refusal.arg(QString::number(id), jobStateText(job->state).toLower()));
    return job;
}

Result<LiveRunPtr> handOverJob(const Services &services, const Job &job, RunPlan plan)
{
    if (const auto free = lockMemory(services, job.memory); !free)
        return failure(free);
    plan.trigger = job.wake.key;
    plan.memory = job.memory;
    const auto earlier = changesLeftFor(services, job);
    if (!earlier)
        return failure(earlier);
    plan.startsFrom = *earlier;
    Result<LiveRunPtr> live;
    const auto taken = changeIf(services, job.id, Tr::tr("Job %1 no longer waits: it is %2."), [&](Job &waiting) {
        if (waiting.state != Job::State::Waiting)
            return false;
        live = createRun(services, plan);
        waiting.state = Job::State::Running;
        waiting.note.clear();
        waiting.isHandedOver = true;
        waiting.runId = live ? (*live)->run().id : 0;
        return live.has_value();
    });
    return taken || !live ? live : failure(taken);
}

/// Marks the request on the forge for as long as `work` takes. A failure to do so is no failure of the work.
Task<> markingRequest(PostingAccount poster, Job job, Task<> work)
{
    std::ignore = co_await poster.forge->reactions().setReaction(job.ref, job.wake.request, u"eyes"_s, true);
    const auto done = co_await work;
    std::ignore = co_await poster.forge->reactions().setReaction(job.ref, job.wake.request, u"eyes"_s, false);
    co_return done;
}

} // namespace

Result<QList<Job>> listJobs(const Services &services)
{
    const JobStore store(services.database);
    const auto before = store.open();
    if (!before)
        return before;
    for (const Job &job : *before) {
        if (const auto current = syncWithRun(services, job); !current)
            return failure(current);
    }
    const auto open = store.open();
    const auto finished = open ? store.finished(mostFinishedListed) : open;
    return finished ? *open + *finished : finished;
}

Result<Run> loadRunOf(const Services &services, const Job &job)
{
    auto run = loadRunOutcome(services, job.runId);
    if (!run && run.error().kind == Error::Kind::NotFound)
        return Run();
    return run;
}

Result<StoredChanges> changesLeftFor(const Services &services, const Job &job)
{
    const auto run = RunStore(services.database).load(job.supersededRunId);
    if (!run && run.error().kind != Error::Kind::NotFound)
        return failure(run);
    return run.value_or(Run()).unfinished;
}

Result<Job> cancelJob(const Services &services, qint64 id)
{
    return changeIf(services, id, Tr::tr("Job %1 cannot be cancelled here: it is %2."), [](Job &job) {
        const Job::State before =
            std::exchange(job.state, job.state == Job::State::Waiting ? Job::State::Dismissed : Job::State::Cancelled);
        job.note.clear();
        return !job.isHandedOver && before <= Job::State::Running;
    });
}

Result<Job> retryJob(const Services &services, qint64 id)
{
    const auto listed = JobStore(services.database).load(id);
    const auto run = listed ? loadRunOf(services, *listed) : failure(listed);
    if (!run)
        return failure(run);
    return changeIf(services, id, Tr::tr("Job %1 cannot be retried: it is %2."), [&](Job &job) {
        const bool canBeRetried = job.canBeRetried();
        if (run->state == Run::State::Discarded)
            job.runId = 0;
        job.state = job.isCleared ? Job::State::Queued : Job::State::Waiting;
        job.note.clear();
        job.notice.clear();
        job.isHandedOver = false;
        job.isRetried = true;
        job.attempts = 0;
        job.claim = job.claim == Job::Claim::Theirs ? Job::Claim::Nobody : job.claim;
        job.notBefore = {};
        return canBeRetried;
    });
}

SeedRequest seedRequestFor(const Job &job, SeedRequest request)
{
    request.task = job.wake.task;
    request.forecast = {job.wake.reason, job.wake.explanation};
    request.companions = job.wake.companions;
    request.superseded = job.superseded;
    request.isAutomatic = !job.wake.reason;
    return request;
}

Result<LiveRunPtr> createRunFor(const Services &services, const RunPlan &plan, const std::optional<Job> &job)
{
    return job ? handOverJob(services, *job, plan) : createRun(services, plan);
}

Task<> runFirstTurnFor(LiveRunPtr live, CheckedPlan checked, std::optional<Job> job)
{
    auto turn = runTurn(std::move(live), checked);
    return job ? markingRequest(checked.poster, *job, std::move(turn)) : std::move(turn);
}

} // namespace proofdeck
