#pragma once

#include <QDateTime>

namespace proofdeck {

/// “just now”, “5 minutes ago”, “yesterday”; after a month, the date.
[[nodiscard]] QString relativeTime(const QDateTime &time, const QDateTime &now = QDateTime::currentDateTimeUtc());

/// Date and time of day in the user's zone and locale.
[[nodiscard]] QString exactTime(const QDateTime &time);

} // namespace proofdeck
