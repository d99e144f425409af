#pragma once

#include "app/automation/run/liverun.h"
#include "app/automation/run/runplan.h"
#include "models/domain/job.h"

// The queue as a person sees it and acts on it.

namespace proofdeck {

/// Those that are open, oldest first, then the last that finished. One that a person runs is in its run's state.
[[nodiscard]] Result<QList<Job>> listJobs(const Services &services);

/// How the job's run ended. An empty run, which has tried nothing, if it has none.
[[nodiscard]] Result<Run> loadRunOf(const Services &services, const Job &job);
/// What the turn that it replaced had changed. Usually nothing.
[[nodiscard]] Result<StoredChanges> changesLeftFor(const Services &services, const Job &job);
/// Dismisses one that waits, and cancels one that is queued or in its turn, whichever program runs that.
Result<Job> cancelJob(const Services &services, qint64 id);
Result<Job> retryJob(const Services &services, qint64 id);

/// The job's own reason, companions and replaced request in place of what the snapshot would say.
[[nodiscard]] SeedRequest seedRequestFor(const Job &job, SeedRequest request);

/// `createRun` for a person, who may take it from the queue. Fails if somebody else has taken that `job`.
[[nodiscard]] Result<LiveRunPtr> createRunFor(const Services &services, const RunPlan &plan,
                                              const std::optional<Job> &job);
/// `runFirstTurn` for such a run.
Task<> runFirstTurnFor(LiveRunPtr live, CheckedPlan checked, std::optional<Job> job);

} // namespace proofdeck
