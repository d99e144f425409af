#pragma once

#include "app/automation/run/liverun.h"

namespace proofdeck {

/// Publishes the proposals that are kept, in their order, recording each. It stops at the first failure, and the run
/// then waits again; a later call goes on from there and repeats nothing.
Task<> publishRun(LiveRunPtr live);

/// Drops all that waits, and takes what the person has not changed of its review out of their draft.
Task<> discardRun(LiveRunPtr live);

} // namespace proofdeck
