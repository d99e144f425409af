#pragma once

#include "models/domain/round.h"

#include <QJsonObject>

namespace proofdeck {

// A round for a program to read. It is in English whatever the window's language.

/// With each comment's path, lines and code. `title` says what was reviewed.
[[nodiscard]] QString roundMarkdown(const Round &round, const QString &title);
[[nodiscard]] QJsonObject roundJson(const Round &round);
/// “parser (branch loader)”, “fix.patch”
[[nodiscard]] QString reviewTitle(const ReviewId &id);

} // namespace proofdeck
