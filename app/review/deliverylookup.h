#pragma once

#include "app/forge/forge.h"
#include "app/review/deliverymatch.h"

// Holding the recorded deliveries against the forge. The caller holds the topic's lock.

namespace proofdeck {

struct Findings
{
    struct Arrival
    {
        /// As recorded before this look, so `hasArrived` is false for news.
        Delivery delivery;
        Receipt receipt;
    };

    User sender;
    Topic topic;
    Discussion discussion;
    QList<Arrival> arrivals;
};

/// Reads the topic afresh. What arrived whole leaves the draft, and its record is marked.
Task<Findings> lookForDeliveries(DatabasePtr database, ForgePtr forge, TopicRef ref);

/// Takes what failed reviews left behind out of the pending review, and gives the findings without it. Each record is
/// cleared up once only: later, the same words in a pending review are the user's own.
Task<Findings> clearLeftovers(DatabasePtr database, ForgePtr forge, Findings findings);

/// Drops the records of all attempts at `delivery`, once its outcome has been told to whoever sent it.
Result<> forgetAttempts(const DatabasePtr &database, const TopicRef &ref, const Delivery &delivery);

} // namespace proofdeck
