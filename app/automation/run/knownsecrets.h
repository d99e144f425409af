#pragma once

#include "app/git/clone.h"
#include "app/review/services.h"
#include "models/domain/agentspec.h"
#include "models/domain/secrets.h"

namespace proofdeck {

/// Those of the environment, those that were read from a keychain so far, and all that are stored in files.
[[nodiscard]] Result<Secrets> forgeTokensOf(const Services &services);

/// Those, and the keys that `agent` is given.
[[nodiscard]] Result<Secrets> knownSecrets(const Services &services, const AgentSpec &agent);

/// The names, each with its file, of those that `commit` adds to its first parent, in a line, a binary file or a path.
Task<QStringList> secretsAddedBy(Clone clone, QString commit, Secrets secrets);

} // namespace proofdeck
