#pragma once

#include "models/diff/snapshot.h"

#include <QJsonObject>

// The command line's JSON. Keys may be added, but never renamed or removed.

namespace proofdeck {

[[nodiscard]] QJsonObject snapshotJson(const ReviewSnapshot &snapshot);

/// The keys of `snapshotJson`, null or empty but for `title` and `files`.
[[nodiscard]] QJsonObject patchJson(const QString &title, const Diff &diff);

/// `path`, `side`, `line` and `start_line`, which is null for a single line.
[[nodiscard]] QJsonObject rangeJson(const LineRange &range);

} // namespace proofdeck
