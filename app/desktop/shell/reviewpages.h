#pragma once

#include "app/desktop/review/reviewpage.h"

namespace proofdeck {

/// The page for `id`, with the parts that its kind of review has.
[[nodiscard]] ReviewPage *makeReviewPage(Workspace &workspace, const ReviewId &id);

} // namespace proofdeck
