#pragma once

#include <QString>

#include <optional>

namespace proofdeck {

/// A character that draws nothing, or steers the text around it.
struct HiddenCharacter
{
    /// Such as `ESC` or `U+202E`.
    QString name;
    /// In UTF-16 units.
    int length = 1;
};

/// The one that begins at `at`, if any. Tab and line feed are none, and neither is what a script or an emoji is spelled
/// with: a joiner, one variation selector, or the tags of a flag that exists.
[[nodiscard]] std::optional<HiddenCharacter> hiddenCharacterAt(QStringView text, qsizetype at);

/// `U+202E`, or `ESC` for the few that are known by a name.
[[nodiscard]] QString characterName(char32_t code);

} // namespace proofdeck
