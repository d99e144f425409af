#pragma once

#include "app/automation/run/liverun.h"
#include "app/git/clone.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

/// The clone of a run on a checkout, with the version `head` and the branch's commits. The agent reads this clone, so
/// it gets no other branch and no stash. `head` is the snapshot's, or one that was copied before.
Task<Clone> copyVersion(LiveRunPtr live, SnapshotPtr snapshot, QString head);

} // namespace proofdeck
