#pragma once

#include "models/domain/run.h"
#include "models/domain/secrets.h"

// What may leave a run, and what only a person may let go.

namespace proofdeck {

/// Puts a mask in place of each secret in its words, and notes what was found.
void maskSecrets(Proposal &proposal, const Secrets &secrets);

/// Says which proposals that wait hold or held a secret. Empty if none does.
[[nodiscard]] QString secretFindings(const Run &run);

/// Why the run is published only once a person has seen it. Empty if it needs nobody.
[[nodiscard]] QString reasonForApproval(const Run &run);

/// Fails if what a person has kept depends on something that they have dropped.
[[nodiscard]] Result<> requireWholeResult(const Run &run);

} // namespace proofdeck
