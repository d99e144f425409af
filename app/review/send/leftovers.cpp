#include "app/review/send/leftovers.h"

namespace proofdeck {

namespace {

/// Ten seconds, unless a test has shortened the delay.
bool hasStoppedGrowing(const Services &services, const Delivery &delivery)
{
    const std::chrono::milliseconds quiet = 40 * services.network->firstRetryDelay();
    return std::abs(delivery.pendingSince.msecsTo(QDateTime::currentDateTimeUtc())) >= quiet.count();
}

QList<Comment> leftoversIn(const Discussion &discussion, const Delivery &delivery)
{
    return discussion.pending ? findLeftovers(delivery, *discussion.pending) : QList<Comment>();
}

/// Gives what remains of the pending review.
Task<std::optional<PendingReview>> deleteLeftovers(DeliveryContext context, Delivery delivery, PendingReview pending)
{
    const QList<Comment> leftovers = findLeftovers(delivery, pending);
    pending.comments.removeIf([&](const InlineComment &onLine) { return leftovers.contains(onLine.comment); });

    const auto *review = std::get_if<OutgoingReview>(&delivery.payload);
    if (review && delivery.wasRefused && !delivery.hadPendingReview && pending.comments.isEmpty()
        && (isBlank(pending.body) || pending.body == review->body)) {
        if (const auto deleted = co_await context.forge->reviews().deletePendingReview(context.ref, pending.id);
            !deleted)
            co_return failure(deleted);
        co_return std::nullopt;
    }
    for (const Comment &leftover : leftovers) {
        if (const auto deleted = co_await context.forge->comments().deleteComment(context.ref, leftover); !deleted)
            co_return failure(deleted);
    }
    co_return pending;
}

} // namespace

Result<Findings> noteLeftovers(const DeliveryContext &context, Findings findings)
{
    const auto recorded = context.deliveriesOf(findings.sender);
    if (!recorded)
        return failure(recorded);

    for (Delivery delivery : *recorded) {
        const qsizetype count = leftoversIn(findings.discussion, delivery).size();
        // One that was cleared up can still be delivered late, and is then waited for like any other.
        if (delivery.hasArrived || delivery.wasRefused || count == 0)
            continue;
        const bool hasChanged = std::exchange(delivery.pendingComments, count) != count;
        if (hasChanged) {
            delivery.pendingSince = QDateTime::currentDateTimeUtc();
            if (const auto updated = context.deliveries.update(delivery); !updated)
                return failure(updated);
        }
        findings.isServerWriting |= hasChanged || !hasStoppedGrowing(context.services, delivery);
    }
    return findings;
}

Task<Findings> clearLeftovers(DeliveryContext context, Findings findings)
{
    const auto noted = noteLeftovers(context, findings);
    if (!noted || noted->isServerWriting)
        co_return noted;
    const auto recorded = context.deliveriesOf(findings.sender);
    if (!recorded)
        co_return failure(recorded);

    for (Delivery delivery : *recorded) {
        if (!delivery.mayHaveLeftovers())
            continue;
        if (auto &pending = findings.discussion.pending) {
            findings.hasDeleted |= !findLeftovers(delivery, *pending).isEmpty();
            const auto remaining = co_await deleteLeftovers(context, delivery, *pending);
            if (!remaining)
                co_return failure(remaining);
            pending = *remaining;
        }
        delivery.isClearedUp = true;
        const auto stored =
            delivery.wasRefused ? context.deliveries.remove(delivery.id) : context.deliveries.update(delivery);
        if (!stored)
            co_return failure(stored);
    }
    co_return findings;
}

} // namespace proofdeck
