#pragma once

#include "app/forge/forge.h"
#include "app/review/send/deliverymatch.h"

// Taking back a post of ours that should not stand: a review that a push overtook, or an extra copy.

namespace proofdeck {

/// Whether the pull request has another head or base than when `delivery` was last checked against it.
[[nodiscard]] bool hasMovedSince(const Delivery &delivery, const Topic &topic);

/// Whether an approval or a review with line comments may have been stored on other code than it was meant for.
/// For one that was `justSent` the forge may not have recorded the order of things yet, so any move counts.
[[nodiscard]] bool wasOvertaken(const Arrival &arrival, const Topic &topic, const Discussion &discussion,
                                bool justSent);

[[nodiscard]] bool isDismissed(const Arrival &arrival, const Discussion &discussion);

/// Deletes the review, or only our line comments if it holds others too. True if the review is gone.
Task<bool> withdrawReview(ForgePtr forge, TopicRef ref, Receipt receipt, Discussion discussion);

/// Fails as `Refused` if the forge cannot delete it, or if other comments would go with it.
Task<> removeCopy(ForgePtr forge, TopicRef ref, Arrival copy, Discussion discussion);

/// What to tell the sender about the outcome of those two.
[[nodiscard]] QString misplacedText(const Arrival &arrival, const Topic &topic, const Discussion &discussion,
                                    const Result<bool> &isGone);
[[nodiscard]] QString extraCopyText(const Receipt &copy, const Result<> &removed);

} // namespace proofdeck
