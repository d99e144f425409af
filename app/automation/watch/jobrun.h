#pragma once

#include "app/automation/watch/watchcontext.h"

namespace proofdeck {

/// Held by whichever program works on the job. Null while another does.
[[nodiscard]] Result<Lock> tryLockJob(const Services &services, qint64 id);

/// One attempt at a job that is queued, or whose program died: the turn, publishing, and a notice if that was the last.
/// It goes on from where an earlier attempt stopped. When `lifetime` closes, the turn is cancelled and the job queued
/// again. The caller holds the job's lock.
Task<> attemptJob(Services services, LifetimePtr lifetime, WatchLogPtr log, qint64 id);

} // namespace proofdeck
