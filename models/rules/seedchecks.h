#pragma once

#include "models/rules/seed.h"

namespace proofdeck {

/// The part of a seed about the failed checks, with its heading. Empty without any.
[[nodiscard]] QString quoteFailures(Seed &seed, const SeedRequest &request, const QString &baseBranch);

} // namespace proofdeck
