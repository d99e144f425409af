#pragma once

#include "models/domain/agentspec.h"
#include "models/domain/secrets.h"

#include <QProcessEnvironment>

namespace proofdeck {

/// Those of our own variables that `agent` passes, and then the ones that it sets. None of ours that holds one of
/// `forgeTokens`, whatever is listed.
[[nodiscard]] QProcessEnvironment givenVariables(const AgentSpec &agent, const Secrets &forgeTokens);

/// All that it is started with: `PATH`, the locale, the terminal and certificates, settings that keep git from waiting
/// for a person, and `givenVariables`. Without a sandbox, also the user's proxy and folders.
[[nodiscard]] QProcessEnvironment allowedEnvironment(const AgentSpec &agent, const Secrets &forgeTokens);

} // namespace proofdeck
