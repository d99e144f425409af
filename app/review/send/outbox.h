#pragma once

#include "app/review/send/deliverymatch.h"
#include "app/review/services.h"
#include "app/store/outboxstore.h"
#include "app/system/task.h"
#include "models/diff/snapshot.h"

// Reviews that were submitted without a connection, and go when it is back.

namespace proofdeck {

struct OutboxEntry
{
    TopicRef ref;
    QueuedReview review;

    /// “Your approval waits for the connection”, or why it was held back.
    [[nodiscard]] QString text() const;
};

[[nodiscard]] OutboxStore outboxStore(const Services &services, const TopicRef &ref);

/// Of the accounts that are signed in.
[[nodiscard]] Result<QList<OutboxEntry>> listOutbox(const Services &services);

/// `plan` is the stored draft, as it was shown on `snapshot`.
Result<> queueReview(const Services &services, const ReviewSnapshot &snapshot, const ReviewPlan &plan);

/// Sends the review that waits on `ref`, if the pull request and the draft are as they were. After a fault that waiting
/// may mend it stays in the outbox, and after any other it is held back there. Fails as `Cancelled` if none waits.
Task<Receipt> sendQueuedReview(Services services, TopicRef ref);

} // namespace proofdeck
