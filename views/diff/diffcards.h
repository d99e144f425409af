#pragma once

#include "views/diff/diffscene.h"
#include "views/discussion/card.h"

namespace proofdeck {

/// As it looks within a diff.
[[nodiscard]] Card *makeDiffCard(CardContext &context, EntryId entry);

/// Otherwise that row's card is under its file's header.
[[nodiscard]] bool hangsUnderLine(const DiffRow &row);

/// Between the edges of a row and its card, in a viewport of that `area`.
[[nodiscard]] QMargins diffCardMargins(const DiffScene &scene, int row, const QRect &area);

} // namespace proofdeck
