#pragma once

#include "models/domain/text.h"

// Names in code, in any language: runs of letters, digits and underscores that do not start with a digit.

namespace proofdeck {

[[nodiscard]] QList<TextRange> namesIn(QStringView line);
/// The name that `column` lies in or at the end of. Empty if there is none.
[[nodiscard]] TextRange nameAt(QStringView line, int column);
/// Such as `value` or `Token`, which may well be in use for several things.
[[nodiscard]] bool isPlainWord(QStringView name);
/// Where `name` first stands by itself, and not as part of a longer name. Empty if it does not.
[[nodiscard]] TextRange findName(QStringView line, QStringView name);

} // namespace proofdeck
