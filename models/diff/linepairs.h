#pragma once

#include "models/diff/filediff.h"

namespace proofdeck {

/// Sets `DiffLine::partner`: in each run of removed lines followed by added ones, which became which.
/// Pairs never cross, so they serve the split view's rows as well as word highlights.
void pairChangedLines(FileDiff &file);

} // namespace proofdeck
