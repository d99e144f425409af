#pragma once

#include "app/automation/publish/postingaccount.h"
#include "app/automation/run/liverun.h"

namespace proofdeck {

/// Commits the proposal at `index` as the poster, and pushes it unless an earlier attempt arrived. If the branch has
/// moved, the first attempt fails and says so; a later one makes the same change on the new head.
Task<> pushChanges(LiveRunPtr live, PostingAccount poster, qsizetype index);

/// Lets go of the commit that held a run's changes.
Task<> dropWorkBranch(LiveRunPtr live);

} // namespace proofdeck
