#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"

namespace proofdeck {

/// Moves the pull requests that are stacked on a merged one to its base, and then deletes its branch if asked. It is
/// safe to repeat. Gives what was done and what was not, in sentences. Fails only if the server cannot be asked.
Task<QStringList> tidyAfterMerge(Services services, ForgePtr forge, Topic merged, MergeRequest request);

} // namespace proofdeck
