#pragma once

#include <QHash>
#include <QString>

#include <optional>

// Gumbo, given one token at a time. Given a whole comment, it would drop or move text as a browser does, and take
// quadratic time over nested elements.

namespace proofdeck {

/// By name in lower case, with character references decoded. One that is written without `=` has no value.
using HtmlAttributes = QHash<QString, std::optional<QString>>;

/// Empty unless `written` is exactly one start tag. Takes quadratic time in the number of attributes.
[[nodiscard]] std::optional<HtmlAttributes> parseStartTag(QStringView written);

/// What a reference such as `&copy;` or `&#169;` stands for. Empty if it is none.
[[nodiscard]] std::optional<QString> decodeCharacterReference(QStringView written);

} // namespace proofdeck
