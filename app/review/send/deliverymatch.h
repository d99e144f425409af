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
    QDateTime created;
    /// What else its sender must know, in sentences.
    QStringList notices;
};

struct Arrival
{
    /// As recorded before this look, so `hasArrived` is false for news.
    Delivery delivery;
    Receipt receipt;
};

/// Notes in `delivery` what `sender` has on the forge now.
void recordExisting(Delivery &delivery, const Discussion &discussion, const User &sender);

/// Notes that the post with `forgeId` came of `posted`, and so is not `other`'s.
void recordPost(Delivery &other, const Delivery &posted, qint64 forgeId);

/// Finds the deliveries among what is new, each in a post of its own: by its id if that is known, since a server or
/// its author may have changed the text, else by what it says. Oldest delivery first.
[[nodiscard]] QList<Arrival> findArrivals(QList<Delivery> deliveries, const Discussion &discussion, const User &sender);

/// The comments of a failed review that stayed behind in `pending`. A retry would publish them a second time.
[[nodiscard]] QList<Comment> findLeftovers(const Delivery &delivery, const PendingReview &pending);

/// Whether `later` adds nothing to `earlier`: it says the same, or is that review again without its line comments.
[[nodiscard]] bool repeats(const Delivery &later, const Delivery &earlier);

/// Whether `later` says all that `earlier` does, or replaces its verdict, so that `earlier` would be an extra copy
/// beside it.
[[nodiscard]] bool covers(const Delivery &later, const Delivery &earlier);

/// Whether the two say the same or use up the same part of the draft.
[[nodiscard]] bool overlap(const Delivery &first, const Delivery &second);

} // namespace proofdeck
