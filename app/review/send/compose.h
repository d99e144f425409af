#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/draft.h"

namespace proofdeck {

/// Why the forge would refuse this verdict from this person, whatever they write. Empty if it would not.
[[nodiscard]] QString verdictRefusal(Verdict verdict, const Topic &topic, const User &viewer);

/// Turns a plan into the review that goes on the wire, or says why the forge would refuse, hide or double part of it.
/// Comments on a file that is too large to take any go into the summary, each with a link. Makes no request.
[[nodiscard]] Result<OutgoingReview> composeReview(const ReviewSnapshot &snapshot, const ReviewPlan &plan);

/// A Markdown link whose text is a file's path and lines. The path stays text, whatever it holds.
[[nodiscard]] QString linkToLines(const LineRange &range, const QUrl &url);

[[nodiscard]] std::unexpected<Error> pendingReviewInTheWay(const PendingReview &pending);

} // namespace proofdeck
