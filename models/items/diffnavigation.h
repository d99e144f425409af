#pragma once

#include "models/items/diffrowmodel.h"

// Where the line cursor goes. `direction` is 1 or -1. Each gives a row, or -1 when there is nowhere to go.

namespace proofdeck {

/// The next line, or the header of a file that shows none.
[[nodiscard]] int stepLine(const DiffRowModel &model, int from, int direction);

/// The first line of the next run of changed lines.
[[nodiscard]] int stepChange(const DiffRowModel &model, int from, int direction);

[[nodiscard]] int stepFile(const DiffRowModel &model, int from, int direction);

/// A file's first changed line, or its header if it shows none.
[[nodiscard]] int firstChangeIn(const DiffRowModel &model, int file);

/// The next thread or draft comment that `accept` takes, also one in a collapsed file, which has no row.
[[nodiscard]] std::optional<EntryId> stepCard(const DiffRowModel &model, int from, int direction,
                                              const std::function<bool(EntryId)> &accept = {});

/// The card at `row`, or else the first of this kind among those that hang under the same line.
[[nodiscard]] std::optional<EntryId> cardNear(const DiffRowModel &model, int row, EntryId::Kind kind);

} // namespace proofdeck
