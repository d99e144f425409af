#pragma once

#include "app/automation/run/liverun.h"
#include "app/automation/run/runplan.h"

// One more turn of a run, on a message from a person.

namespace proofdeck {

/// Whether a person agreed to run the agent on this commit of a branch that is not trusted.
using BranchConsent = std::function<bool(const QString &head)>;

/// The plan for one more turn, on the topic and the settings as they are now. It fails as `checkPlan` does.
Task<CheckedPlan> checkFollowUp(LiveRunPtr live, bool isAttended, BranchConsent acceptsHead);

/// If it fails, what waited for approval still does.
Task<> runFollowUp(LiveRunPtr live, CheckedPlan checked, QString message);

} // namespace proofdeck
