#pragma once

#include "models/diff/filediff.h"

// A parsed diff as text again. Each function stops soon after `enough` characters.

namespace proofdeck {

/// The lines from `begin` up to `end`, each with its sign.
[[nodiscard]] QString signedLines(const FileDiff &file, int begin, int end, qsizetype enough);
[[nodiscard]] QString unifiedText(const FileDiff &file, qsizetype enough);

} // namespace proofdeck
