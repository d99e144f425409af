#pragma once

#include "app/automation/run/liverun.h"
#include "app/automation/run/runplan.h"

namespace proofdeck {

/// Runs the agent once on the plan's seed, and releases the run, which the caller has claimed. A turn publishes
/// nothing: it leaves proposals in the run, or says there why it failed.
///
/// A later turn also gives the prompt for an agent that cannot continue its conversation.
Task<> runTurn(LiveRunPtr live, CheckedPlan checked, QString promptWithoutMemory = {});

} // namespace proofdeck
