#pragma once

#include "app/review/services.h"
#include "models/diff/versions.h"

namespace proofdeck {

/// Through git, in a clone that is part of the cache. One that was made before needs no network.
/// Fails as `NotFound` if a commit is gone from the server.
Task<Comparison> compareVersions(Services services, Topic topic, DiffScope scope);

} // namespace proofdeck
