#pragma once

#include "app/code/codestore.h"
#include "app/review/services.h"
#include "app/store/lockfile.h"

// The clone in the cache from which a topic's code is read.

namespace proofdeck {

struct LockedClone
{
    Clone clone;
    GitRemote remote;
    /// Git lets only one fetch at a time change how shallow a clone is.
    Lock lock;
};

/// Ready to fetch into, and made now if need be.
Task<LockedClone> lockReadingClone(Services services, LifetimePtr lifetime, Topic topic);

/// A fetch stops, as `TooLarge`, once it alone has outgrown the cache. It is not tried again until that is larger.
[[nodiscard]] CodeStore codeOfTopic(const Services &services, const Topic &topic);

} // namespace proofdeck
