#pragma once

#include "models/items/diffrowmodel.h"
#include "views/discussion/cardcontext.h"

namespace proofdeck {

/// What a screen reader says for a row: in words, all that its colours and columns show.
[[nodiscard]] QString spokenRow(const DiffRowModel &model, int row, const CardContext &context);

} // namespace proofdeck
