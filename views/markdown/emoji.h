#pragma once

#include <QString>

namespace proofdeck {

/// Replaces GitHub's shortcodes, such as `:+1:`. Others stay as they are written.
[[nodiscard]] QString withEmoji(const QString &text);

} // namespace proofdeck
