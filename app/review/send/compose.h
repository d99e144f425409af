#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/draft.h"

namespace proofdeck {

/// Why the forge would refuse this verdict from this person, whatever they write. Empty if it would not.
[[nodiscard]] QString verdictRefusal(Verdict verdict, const Topic &topic, const User &viewer);

/// Turns a plan into the review that goes on the wire, or says why the forge would refuse, hide or double part of it.
/// A comment that the forge would not show at its place goes into the summary as a note. Makes no request.
[[nodiscard]] Result<OutgoingReview> composeReview(const ReviewSnapshot &snapshot, const ReviewPlan &plan);

[[nodiscard]] std::unexpected<Error> pendingReviewInTheWay(const PendingReview &pending);

} // namespace proofdeck
