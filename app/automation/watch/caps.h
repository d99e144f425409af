#pragma once

#include "app/automation/watch/watchcontext.h"

namespace proofdeck {

/// Fails as `NeedsConsent` if one more unattended run would pass `watch.runs_per_topic` or `watch.runs_per_day`. The
/// topic then gets a notice, unless it has one from the same hour or day.
Task<> requireRoomUnderCaps(WatchContext context, Job job, SnapshotPtr snapshot);

} // namespace proofdeck
