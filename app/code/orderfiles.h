#pragma once

#include "app/system/lifetime.h"
#include "models/code/readingorder.h"

namespace proofdeck {

/// Needs nothing but the diff, so it waits for no server.
Task<ReadingPlan> orderFiles(LifetimePtr lifetime, Diff diff, GeneratedMarks generated);

} // namespace proofdeck
