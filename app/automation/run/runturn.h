#pragma once

#include "app/automation/run/liverun.h"
#include "app/automation/run/runplan.h"

// Running the agent. A turn publishes nothing: it leaves proposals in the run, or says there why it failed.

namespace proofdeck {

/// Stores a new run, claimed and with its seed in the transcript.
[[nodiscard]] Result<LiveRunPtr> createRun(const Services &services, const RunPlan &plan);

Task<> runFirstTurn(LiveRunPtr live, ClearedPlan cleared);

/// Whether a person agreed to run the agent on this commit of a branch that is not trusted.
using BranchConsent = std::function<bool(const QString &head)>;

/// The plan for one more turn, on the topic and the settings as they are now. It fails as `clearPlan` does.
Task<ClearedPlan> clearFollowUp(LiveRunPtr live, bool isAttended, BranchConsent acceptsHead);

/// If it fails, what waited for approval still does.
Task<> runFollowUp(LiveRunPtr live, ClearedPlan cleared, QString message);

} // namespace proofdeck
