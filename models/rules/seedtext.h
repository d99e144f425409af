#pragma once

#include "models/domain/text.h"

#include <QHash>

// Putting other people's text into a prompt so that it stays data.

namespace proofdeck {

/// Puts a backslash before each `@` that an agent could expand into a local file.
[[nodiscard]] QString withoutFileReferences(const QString &text);

/// The same, and a very long run of backticks is replaced by its count.
[[nodiscard]] QString asData(const QString &text);

/// At most `limit` UTF-16 units of the start, ending between two characters as a reader sees them.
[[nodiscard]] QString cutAtCharacter(const QString &text, qsizetype limit);

/// Between two fences that are longer than any run of backticks within.
[[nodiscard]] QString fenced(const QString &text);

/// A name or a title as a code span on one line, safe and short.
[[nodiscard]] QString spanned(const QString &text);

/// A template of `resources/seeds` with each `{{name}}` filled in. What is filled in is not read again.
[[nodiscard]] QString fillTemplate(const QString &name, const QHash<QString, QString> &values = {});

} // namespace proofdeck
