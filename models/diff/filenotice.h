#pragma once

#include "models/diff/filediff.h"

namespace proofdeck {

/// A sentence for what hunks cannot say: a binary, an empty file, a mode change, a pure rename, a symbolic link or a
/// submodule. Empty for an ordinary change.
[[nodiscard]] QString fileNotice(const FileDiff &file);

/// The `FileDiff::remark` of a file that a patch names without giving its changes.
[[nodiscard]] QString missingContentRemark();

/// For the file's header: “Shift JIS”, or “Windows-1252 → UTF-8” where one side was converted. Empty for UTF-8.
[[nodiscard]] QString encodingLabel(const FileDiff &file);

/// False where the notice stands in place of hunks.
[[nodiscard]] bool showsHunks(const FileDiff &file);

/// A binary file, or one in Git LFS, whose name promises a picture.
[[nodiscard]] bool isPicture(const FileDiff &file);

} // namespace proofdeck
