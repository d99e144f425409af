#pragma once

#include "app/review/services.h"
#include "models/domain/inbox.h"

namespace proofdeck {

/// Caches the first ten pull requests that wait for a review, so that each opens as if it had been opened before.
///
/// It goes one request at a time, and yields to all others. It passes over what is cached as it is now, and over a
/// diff that would take more than a 64th of the cache. It ends when `lifetime` closes, when `isAllowed` says no, and
/// when a server is down or short of its rate limit. Nothing counts as seen by it. Gives how many it cached.
QCoro::Task<int> fetchAhead(Services services, LifetimePtr lifetime, QList<InboxEntry> entries,
                            std::function<bool()> isAllowed);

} // namespace proofdeck
