#pragma once

#include "models/diff/filediff.h"

namespace proofdeck {

/// As `git diff -w` would show it: a line that differs only in whitespace is context, with its new text.
/// Gives `file` itself if there is none.
[[nodiscard]] FilePtr withoutWhitespaceChanges(const FilePtr &file);

} // namespace proofdeck
