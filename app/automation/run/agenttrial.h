#pragma once

#include "app/review/services.h"
#include "models/domain/agentspec.h"

namespace proofdeck {

/// With its program by its full path, so that a relative one never names a file of a checkout. Fails as `NoAgent`.
[[nodiscard]] Result<AgentSpec> located(AgentSpec agent);

/// Gives the agent one tiny prompt in an empty folder of its sandbox, and says in a sentence or two how that went.
Task<QString> tryAgent(Services services, LifetimePtr lifetime, AgentSpec agent);

} // namespace proofdeck
