#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "models/rules/seed.h"

namespace proofdeck {

/// Makes no request for a kind of run that needs none.
Task<TaskFacts> loadTaskFacts(Services services, ForgePtr forge, SnapshotPtr snapshot, AgentTask task);

} // namespace proofdeck
