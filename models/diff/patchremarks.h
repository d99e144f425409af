#pragma once

#include "models/diff/diffparser.h"

namespace proofdeck {

/// `parsed`, and in their places among them the files that only a line between diffs names: “Only in b: added.txt”, a
/// submodule's log, Subversion's binaries and the like. Fails, naming the line, for changes in another format.
[[nodiscard]] Result<QList<FilePtr>> withRemarkedFiles(const QList<FilePtr> &parsed, const PatchOutline &outline);

} // namespace proofdeck
