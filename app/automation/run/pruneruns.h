#pragma once

#include "app/review/services.h"
#include "models/domain/run.h"

namespace proofdeck {

/// Removes finished runs that are over 30 days old and not among the newest 100, with their branches, and with the
/// conversations that no other run continues. A run with anything left for a person stays.
Task<> pruneRuns(Services services);

/// With its conversation, unless another run shares that.
Task<> removeRun(Services services, Run run);

} // namespace proofdeck
