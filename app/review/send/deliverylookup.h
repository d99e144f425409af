#pragma once

#include "app/forge/forge.h"
#include "app/review/send/deliverymatch.h"
#include "app/review/services.h"
#include "app/store/draftstore.h"
#include "app/store/outboxstore.h"

// Holding the recorded deliveries against the forge. The caller holds the topic's lock.

namespace proofdeck {

[[nodiscard]] DeliveryStore deliveryStore(const Services &services, const TopicRef &ref);

/// One sender on one topic.
struct DeliveryContext
{
    Services services;
    ForgePtr forge;
    TopicRef ref;
    DraftStore drafts;
    OutboxStore outbox;
    DeliveryStore deliveries;

    /// With the draft of whoever is signed in now.
    [[nodiscard]] static DeliveryContext make(const Services &services, const ForgePtr &forge, const TopicRef &ref);
    /// The user and the agent can both have posts on their way.
    [[nodiscard]] Result<QList<Delivery>> deliveriesOf(const User &sender) const;
};

struct Findings
{
    User sender;
    Topic topic;
    Discussion discussion;
    /// Without extra copies, and without what was misplaced.
    QList<Arrival> arrivals;
    /// By the id of a delivery that was misplaced, what became of it.
    QHash<qint64, QString> misplaced;
    /// What else was put right, or could not be, in sentences.
    QStringList notices;
    /// Something was deleted on the forge after `discussion` was read.
    bool hasDeleted = false;
    /// A review's comments are pending, and the server may still be adding to them.
    bool isServerWriting = false;
};

/// Reads the topic afresh. What arrived whole leaves the draft, and its record is marked. A post that arrived twice
/// loses a copy, and a review that a push overtook is withdrawn. `justSent` is the id of a delivery, or 0.
Task<Findings> lookForDeliveries(DeliveryContext context, qint64 justSent = 0);

/// Says which of the agent's issues was opened twice. No forge lets its author delete one. Needs no lock.
Task<QStringList> lookForDoubledIssues(DeliveryContext context);

/// Call it once the outcome of `delivery` has been told to whoever sent it. Its record goes, unless an earlier attempt
/// may still arrive.
Result<> markReported(const DeliveryContext &context, const Delivery &delivery, const Receipt &receipt);

} // namespace proofdeck
