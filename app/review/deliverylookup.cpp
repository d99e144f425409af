#include "app/review/deliverylookup.h"

#include "app/store/draftstore.h"

namespace proofdeck {

namespace {

Result<> markArrived(const DatabasePtr &database, const TopicRef &ref, Delivery delivery, qint64 postId)
{
    delivery.hasArrived = true;
    delivery.postId = postId;
    return database->transaction([&] {
        const auto cleared = DraftStore(database, ref).removeSent(delivery.source);
        return cleared ? DeliveryStore(database, ref).update(delivery) : cleared;
    });
}

/// The user and the agent can both have posts on their way.
Result<QList<Delivery>> deliveriesOf(const DeliveryStore &store, const User &sender)
{
    auto recorded = store.load();
    if (recorded)
        recorded->removeIf(
            [&](const Delivery &delivery) { return !delivery.sender.isEmpty() && !sender.is(delivery.sender); });
    return recorded;
}

/// Gives what remains of the pending review.
Task<std::optional<PendingReview>> deleteLeftovers(ForgePtr forge, TopicRef ref, Delivery delivery,
                                                   PendingReview pending)
{
    const QList<Comment> leftovers = findLeftovers(delivery, pending);
    pending.comments.removeIf([&](const InlineComment &onLine) { return leftovers.contains(onLine.comment); });
    const auto *review = std::get_if<OutgoingReview>(&delivery.payload);
    if (review && !delivery.hadPendingReview && pending.comments.isEmpty()
        && (isBlank(pending.body) || pending.body == review->body)) {
        if (const auto deleted = co_await forge->deletePendingReview(ref, pending.id); !deleted)
            co_return failure(deleted);
        co_return std::nullopt;
    }
    for (const Comment &leftover : leftovers) {
        if (const auto deleted = co_await forge->deleteComment(ref, leftover); !deleted)
            co_return failure(deleted);
    }
    co_return pending;
}

} // namespace

Task<Findings> lookForDeliveries(DatabasePtr database, ForgePtr forge, TopicRef ref)
{
    auto senderTask = forge->viewer();
    const auto topic = co_await forge->topic(ref);
    const auto sender = co_await senderTask;
    if (!topic || !sender)
        co_return topic ? failure(sender) : failure(topic);
    const auto discussion = co_await forge->discussion(*topic, *sender);
    if (!discussion)
        co_return failure(discussion);
    const auto recorded = deliveriesOf({database, ref}, *sender);
    if (!recorded)
        co_return failure(recorded);

    Findings findings{*sender, *topic, *discussion};
    for (const Delivery &delivery : *recorded) {
        const auto receipt = findDelivered(delivery, *discussion, *sender);
        if (!receipt)
            continue;
        if (!delivery.hasArrived && receipt->missingComments == 0) {
            if (const auto marked = markArrived(database, ref, delivery, receipt->forgeId); !marked)
                co_return failure(marked);
        }
        findings.arrivals.append({delivery, *receipt});
    }
    co_return findings;
}

Task<Findings> clearLeftovers(DatabasePtr database, ForgePtr forge, Findings findings)
{
    const DeliveryStore store(database, findings.topic.ref);
    const auto recorded = deliveriesOf(store, findings.sender);
    if (!recorded)
        co_return failure(recorded);
    for (Delivery delivery : *recorded) {
        if (delivery.hasArrived || std::exchange(delivery.isClearedUp, true))
            continue;
        if (auto &pending = findings.discussion.pending) {
            const auto remaining = co_await deleteLeftovers(forge, findings.topic.ref, delivery, *pending);
            if (!remaining)
                co_return failure(remaining);
            pending = *remaining;
        }
        if (const auto updated = store.update(delivery); !updated)
            co_return failure(updated);
    }
    co_return findings;
}

Result<> forgetAttempts(const DatabasePtr &database, const TopicRef &ref, const Delivery &delivery)
{
    const DeliveryStore store(database, ref);
    const auto recorded = store.load();
    if (!recorded)
        return failure(recorded);
    Result<> done;
    for (const Delivery &attempt : *recorded) {
        if (done && overlap(attempt, delivery))
            done = store.remove(attempt.id);
    }
    return done;
}

} // namespace proofdeck
