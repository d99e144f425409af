#pragma once

#include "app/automation/watch/watchcontext.h"

// The `eyes` reaction on a request tells watchers on other machines that it is taken.

namespace proofdeck {

enum class ClaimOutcome {
    Ours,
    /// Another watcher works on it.
    Held,
    /// Another watcher held it, and has finished.
    Settled,
};

/// A claim that is older than `watch.job_timeout` is taken over. A request that takes no reaction counts as ours.
Task<ClaimOutcome> claimRequest(WatchContext context, Job job);

/// If the reaction cannot be removed, it stays ours, and goes stale for others.
Task<> releaseRequest(WatchContext context, Job job);

} // namespace proofdeck
