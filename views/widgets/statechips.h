#pragma once

#include "models/domain/discussion.h"
#include "views/widgets/chiprow.h"

// The icon, colour and words for each state, so that every view shows it alike.

namespace proofdeck {

[[nodiscard]] Chip stateChip(const Topic &topic);
[[nodiscard]] Chip verdictChip(const Review &review);
[[nodiscard]] Chip conflictsChip();
/// Without text.
[[nodiscard]] Chip checkChip(Check::State state);

} // namespace proofdeck
