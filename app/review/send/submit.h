#pragma once

#include "app/review/send/delivery.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

/// What `submitReview` would send if nothing has changed since `snapshot`, or why it would not. Makes no request.
[[nodiscard]] Result<OutgoingReview> previewReview(const ReviewSnapshot &snapshot, const ReviewPlan &plan);

/// Whether `plan`, made on `snapshot`, may be sent to the topic as it is now: the head is the same, the verdict is
/// still allowed, and no pending comment would be published unseen.
[[nodiscard]] Result<> checkSendable(const ReviewSnapshot &snapshot, const ReviewPlan &plan, const Topic &topic,
                                     const Discussion &discussion);

/// Sends the plan once. Its stored comments leave the draft when the forge shows them, and so does the stored summary
/// if it is the plan's. Comments with id 0 are not from the store.
Task<Receipt> submitReview(Services services, SnapshotPtr snapshot, ReviewPlan plan);

} // namespace proofdeck
