#pragma once

#include "app/review/send/deliverylookup.h"

// Gitea stores a review comment by comment in a pending review, and then publishes that. So a review that failed can
// leave comments behind, which a retry would publish a second time. A review that is still being written looks the
// same, and deleting either by its id would also delete it once published.

namespace proofdeck {

/// Notes how much of each review is pending, and sets `isServerWriting` for one that has grown of late.
Result<Findings> noteLeftovers(const DeliveryContext &context, Findings findings);

/// The same, and takes out what a refused review left, and the comments of one that has long stopped growing. Each
/// record is cleared up once only: later, the same words in a pending review are the user's own.
Task<Findings> clearLeftovers(DeliveryContext context, Findings findings);

} // namespace proofdeck
