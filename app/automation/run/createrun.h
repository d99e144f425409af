#pragma once

#include "app/automation/run/liverun.h"
#include "app/automation/run/runplan.h"

namespace proofdeck {

/// Stores a new run, claimed and with its seed in the transcript.
[[nodiscard]] Result<LiveRunPtr> createRun(const Services &services, const RunPlan &plan);

} // namespace proofdeck
