#pragma once

#include <QString>

namespace proofdeck {

/// Replaces the shortcodes that reviews use most, such as `:+1:`. Others stay as they are written.
[[nodiscard]] QString withEmoji(const QString &text);

} // namespace proofdeck
