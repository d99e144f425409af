#pragma once

#include "app/sandbox/privatehome.h"
#include "models/domain/secrets.h"

namespace proofdeck {

/// The keys that a sandbox for `program` holds: in its variables, its settings and its sign-in. `files` is from
/// `readAgentFiles`.
[[nodiscard]] Result<Secrets> agentSecrets(const AgentSpec &program, AgentFileTexts files);

} // namespace proofdeck
