#pragma once

#include "app/cli/showfacts.h"
#include "models/diff/snapshot.h"

#include <QJsonObject>

// The command line's JSON. Keys may be added, but never renamed or removed.

namespace proofdeck {

[[nodiscard]] QJsonObject snapshotJson(const ReviewSnapshot &snapshot, const ShowFacts &facts);

/// `path`, `side`, `line` and `start_line`, which is null for a single line.
[[nodiscard]] QJsonObject rangeJson(const LineRange &range);

inline constexpr std::array checkStateNames{"failed"_L1, "pending"_L1, "warning"_L1, "passed"_L1, "skipped"_L1};

} // namespace proofdeck
