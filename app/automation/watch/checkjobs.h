#pragma once

#include "app/automation/watch/watchcontext.h"

namespace proofdeck {

/// Which pull requests to look at. By default, all that are open.
struct CheckedPulls
{
    QString head;
    int number = 0;
};

/// A job, not yet stored, for each head whose checks have failed, that the agent watches and that has no job yet. A
/// check that ends changes nothing on its topic, so it must be asked for. Makes no request without `watch_ci`.
Task<QList<Job>> jobsForChecks(WatchContext context, WatchLogPtr log, RepoRef repo, CheckedPulls which = {});

} // namespace proofdeck
