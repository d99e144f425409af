#pragma once

#include "models/domain/text.h"

namespace proofdeck {

/// For reading: the lines that differ after `-` and `+`, with two unchanged ones around each change.
[[nodiscard]] QString editPreview(const QString &before, const QString &after);

} // namespace proofdeck
