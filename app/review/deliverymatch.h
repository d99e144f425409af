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
};

/// Notes in `delivery` what `sender` has on the forge now.
void recordExisting(Delivery &delivery, const Discussion &discussion, const User &sender);

/// Finds the delivery, whole, among what is new. `answeredId` is the forge's answer to it if one came; the text is
/// then not compared, since a server may have tidied it.
[[nodiscard]] std::optional<Receipt> findDelivered(const Delivery &delivery, const Discussion &discussion,
                                                   const User &sender, std::optional<qint64> answeredId);

/// The comments of a failed review that stayed behind in `pending`. A retry would publish them a second time.
[[nodiscard]] QList<Comment> findLeftovers(const Delivery &delivery, const PendingReview &pending);

/// Whether the two say the same or use up the same part of the draft.
[[nodiscard]] bool overlap(const Delivery &first, const Delivery &second);

} // namespace proofdeck
