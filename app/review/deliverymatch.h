#pragma once

#include "app/store/deliverystore.h"
#include "models/domain/discussion.h"

// Recognising our own posts among what a forge holds.

namespace proofdeck {

/// A delivery as it was read back from the forge.
struct Receipt
{
    /// Of the review or the comment.
    qint64 id = 0;
    QUrl url;
    QList<Comment> lineComments;
    /// An earlier attempt had arrived, so this one sent nothing.
    bool arrivedEarlier = false;
    /// How many of a review's line comments the forge does not show.
    qsizetype missingComments = 0;
    qint64 forgeId = 0;
};

/// Notes in `delivery` what `sender` has on the forge now.
void recordExisting(Delivery &delivery, const Discussion &discussion, const User &sender);

/// Finds the delivery among what is new: by its id if that is known, since a server or its author may have changed
/// the text, else by what it says.
[[nodiscard]] std::optional<Receipt> findDelivered(const Delivery &delivery, const Discussion &discussion,
                                                   const User &sender);

/// The comments of a failed review that stayed behind in `pending`. A retry would publish them a second time.
[[nodiscard]] QList<Comment> findLeftovers(const Delivery &delivery, const PendingReview &pending);

/// Whether `later` adds nothing to `earlier`: it says the same, or is that review again without its line comments.
[[nodiscard]] bool repeats(const Delivery &later, const Delivery &earlier);

/// Whether the two say the same or use up the same part of the draft.
[[nodiscard]] bool overlap(const Delivery &first, const Delivery &second);

} // namespace proofdeck
