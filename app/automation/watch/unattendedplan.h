#pragma once

#include "app/automation/run/runplan.h"
#include "app/automation/watch/watchcontext.h"

// Whether a job may still run without a person, on the topic as it is now.

namespace proofdeck {

/// Why there is nothing to do. Empty if there is.
[[nodiscard]] QString reasonToSkip(const Job &job, const SnapshotPtr &loaded, const QString &agent,
                                   const RepoConfig &config);

/// Fails as `NeedsConsent` if the job must wait for a person after all.
Task<RunPlan> planUnattended(WatchContext context, Job job, SnapshotPtr snapshot);

/// If its comment was deleted, the next of its companions takes that place.
[[nodiscard]] Job withLivingRequest(Job job, const ReviewSnapshot &snapshot);

} // namespace proofdeck
