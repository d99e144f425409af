#pragma once

#include "models/diff/filediff.h"

namespace proofdeck {

/// Whether the change only indents, spaces and wraps the same code. It errs towards no: it knows only languages in
/// which layout means little, and counts any layout that could mean something, as in strings and Python's indents.
[[nodiscard]] bool isOnlyFormatting(const FileDiff &file, const QByteArray &newContent);
/// The part of that which the hunks alone can tell. They may lie within a string.
[[nodiscard]] bool hasSameTokens(const FileDiff &file);

} // namespace proofdeck
