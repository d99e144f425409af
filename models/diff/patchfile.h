#pragma once

#include "models/diff/diff.h"
#include "models/domain/result.h"

namespace proofdeck {

/// Without a byte-order mark, and with a line feed at the end of each line. A carriage return before it stays.
[[nodiscard]] QByteArray savedLines(const QByteArray &saved);

/// Parses a whole patch as a person saved it: possibly with a byte-order mark, as UTF-16 or UTF-32, or with CRLF line
/// ends. Fails when it holds no change.
[[nodiscard]] Result<Diff> parsePatch(const QByteArray &saved);

/// What git wrote, to be printed: each file is decoded as in a parsed diff.
[[nodiscard]] QString patchText(const QByteArray &patch);

} // namespace proofdeck
