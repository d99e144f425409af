#pragma once

#include "app/review/services.h"
#include "models/diff/versions.h"

namespace proofdeck {

/// Through git, in a clone that is part of the cache. One that was made before needs no network.
/// Fails as `NotFound` if a commit is gone from the server.
Task<Comparison> compareVersions(Services services, Topic topic, DiffScope scope);

/// The merge bases of the two versions of `scope`, as git finds them. They are cached too.
Task<std::pair<QString, QString>> findMergeBases(Services services, Topic topic, DiffScope scope);

} // namespace proofdeck
