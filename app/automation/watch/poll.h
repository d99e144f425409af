#pragma once

#include "app/automation/watch/watchcontext.h"

namespace proofdeck {

/// Asks what changed in the repository, reads those topics, and queues what they call for. Does nothing while another
/// program polls it. With `isThorough`, all topics that can hide an edit are read, and not only a few of them in turn.
/// It ends early, as cancelled, once `lifetime` closes.
Task<> pollRepository(Services services, LifetimePtr lifetime, WatchLogPtr log, RepoRef repo, bool isThorough);

} // namespace proofdeck
