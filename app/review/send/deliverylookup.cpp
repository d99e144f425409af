#include "app/review/send/deliverylookup.h"

#include "app/review/account/ownership.h"
#include "app/review/send/withdrawal.h"
#include "models/domain/agentmark.h"

#include <ranges>

namespace proofdeck {

namespace {

Result<> markArrived(const DeliveryContext &context, Arrival arrival)
{
    arrival.delivery.hasArrived = true;
    arrival.delivery.postId = arrival.receipt.forgeId;
    return context.services.database->transaction([&] {
        const ReviewDraft &source = arrival.delivery.source;
        auto cleared = context.drafts.removeSent(source);
        if (const auto *review = std::get_if<OutgoingReview>(&arrival.delivery.payload);
            cleared && review && source.texts.contains(summarySlot))
            cleared = context.outbox.removeSent(review->verdict, fingerprintOfReview(source), review->head);
        return cleared ? context.deliveries.update(arrival.delivery) : cleared;
    });
}

/// Its post stays on the forge, and must not be taken for another attempt's.
Result<> forget(const DeliveryContext &context, const Delivery &delivery, qint64 forgeId)
{
    return context.services.database->transaction([&]() -> Result<> {
        Result<> done = context.deliveries.remove(delivery.id);
        const auto others = context.deliveries.load();
        if (!others)
            return failure(others);
        for (Delivery other : *others) {
            recordPost(other, delivery, forgeId);
            if (done)
                done = context.deliveries.update(other);
        }
        return done;
    });
}

/// The newest attempt at the same post that arrived whole, if that is not `arrival` itself.
std::optional<Arrival> keptInsteadOf(const Arrival &arrival, const QList<Arrival> &arrivals)
{
    const auto kept = std::find_if(arrivals.rbegin(), arrivals.rend(), [&](const Arrival &other) {
        return other.delivery.firstAttempt() == arrival.delivery.firstAttempt() && other.receipt.missingComments == 0
            && !other.delivery.isMisplaced;
    });
    if (kept == arrivals.rend() || kept->delivery.id <= arrival.delivery.id)
        return std::nullopt;
    return *kept;
}

Task<Findings> withdrawMisplaced(DeliveryContext context, Findings findings, Arrival arrival)
{
    // Recorded first, so that a later look finishes what this one cannot.
    arrival.delivery.postId = arrival.receipt.forgeId;
    if (const auto noted = context.deliveries.update(arrival.delivery); !noted)
        co_return failure(noted);

    const auto isGone = co_await withdrawReview(context.forge, context.ref, arrival.receipt, findings.discussion);
    findings.misplaced.insert(arrival.delivery.id, misplacedText(arrival, findings.topic, findings.discussion, isGone));
    findings.hasDeleted = true;
    if (const auto forgotten = isGone ? forget(context, arrival.delivery, arrival.receipt.forgeId) : Result<>();
        !forgotten)
        co_return failure(forgotten);
    co_return findings;
}

Task<Findings> removeExtraCopy(DeliveryContext context, Findings findings, Arrival extra, Arrival kept)
{
    // A verdict dismisses its author's earlier one, so of two equal reviews the standing one must stay.
    const bool keepsLateCopy = extra.delivery.fingerprint == kept.delivery.fingerprint
        && extra.receipt.missingComments == 0 && isDismissed(kept, findings.discussion)
        && !isDismissed(extra, findings.discussion);
    if (keepsLateCopy)
        std::swap(extra.receipt, kept.receipt);

    const auto removed = co_await removeCopy(context.forge, context.ref, extra, findings.discussion);
    findings.notices.append(extraCopyText(extra.receipt, removed));
    findings.hasDeleted = true;
    if (!removed && !removed.error().isDenial())
        co_return findings;

    if (keepsLateCopy && removed) {
        if (const auto marked = markArrived(context, kept); !marked)
            co_return failure(marked);
    } else if (removed && isDismissed(kept, findings.discussion)) {
        findings.notices.append(Tr::tr("The server has dismissed your verdict in its place, so give that again."));
    }
    if (const auto forgotten = forget(context, extra.delivery, extra.receipt.forgeId); !forgotten)
        co_return failure(forgotten);
    co_return findings;
}

/// Of a post that its sender knows to have arrived, once no attempt at it is unaccounted for.
Result<> forgetSettled(const DeliveryContext &context)
{
    const auto recorded = context.deliveries.load();
    if (!recorded)
        return failure(recorded);
    for (const Delivery &delivery : *recorded) {
        const auto isUnaccounted = [&](const Delivery &other) {
            return other.firstAttempt() == delivery.firstAttempt() && !other.hasArrived;
        };
        if (!delivery.isReported || std::ranges::any_of(*recorded, isUnaccounted))
            continue;
        if (auto forgotten = forget(context, delivery, *delivery.postId); !forgotten)
            return forgotten;
    }
    return {};
}

Task<Findings> readTopicAfresh(DeliveryContext context)
{
    auto senderTask = context.forge->accounts().viewer();
    const auto topic = co_await context.forge->topics().topic(context.ref);
    const auto sender = co_await senderTask;
    if (!topic)
        co_return failure(topic);
    if (!sender)
        co_return failure(sender);
    const auto discussion = co_await context.forge->comments().discussion(*topic, *sender);
    if (!discussion)
        co_return failure(discussion);
    co_return Findings{*sender, *topic, *discussion};
}

Task<Findings> settleArrival(DeliveryContext context, Findings findings, Arrival arrival, std::optional<Arrival> kept)
{
    if (arrival.delivery.isMisplaced)
        co_return co_await withdrawMisplaced(context, findings, arrival);
    if (kept && kept->receipt.created.secsTo(arrival.receipt.created) <= longestDelivery.count())
        co_return co_await removeExtraCopy(context, findings, arrival, *kept);

    if (!arrival.delivery.hasArrived && arrival.receipt.missingComments == 0) {
        if (const auto marked = markArrived(context, arrival); !marked)
            co_return failure(marked);
        if (arrival.delivery.isReported && !kept)
            findings.notices.append(Tr::tr("An earlier attempt that seemed lost has arrived after all: %1")
                                        .arg(arrival.receipt.url.toString()));
    }
    if (!arrival.delivery.isReported)
        findings.arrivals.append(arrival);
    co_return findings;
}

} // namespace

DeliveryStore deliveryStore(const Services &services, const TopicRef &ref)
{
    return {services.database, TopicIndex(services.database).sharedKey(ref)};
}

DeliveryContext DeliveryContext::make(const Services &services, const ForgePtr &forge, const TopicRef &ref)
{
    const auto key = ownKey(services, ref);
    return {services, forge, ref, {services.database, key}, {services.database, key}, deliveryStore(services, ref)};
}

Result<QList<Delivery>> DeliveryContext::deliveriesOf(const User &sender) const
{
    auto recorded = deliveries.load();
    if (recorded)
        recorded->removeIf(
            [&](const Delivery &delivery) { return !delivery.sender.isEmpty() && !sender.is(delivery.sender); });
    return recorded;
}

Task<Findings> lookForDeliveries(DeliveryContext context, qint64 justSent)
{
    auto findings = co_await readTopicAfresh(context);
    if (!findings)
        co_return findings;
    const auto recorded = context.deliveriesOf(findings->sender);
    if (!recorded)
        co_return failure(recorded);

    QList<Arrival> arrivals = findArrivals(*recorded, findings->discussion, findings->sender);
    for (Arrival &arrival : arrivals) {
        if (context.forge->capabilities().anchorsToReviewedCommit || arrival.delivery.hasArrived)
            continue;
        arrival.delivery.isMisplaced |=
            wasOvertaken(arrival, findings->topic, findings->discussion, arrival.delivery.id == justSent);
    }
    // Newest first, so that the copy which stays is marked before another is removed.
    for (const Arrival &arrival : std::as_const(arrivals) | std::views::reverse) {
        findings = co_await settleArrival(context, *findings, arrival, keptInsteadOf(arrival, arrivals));
        if (!findings)
            co_return findings;
    }
    if (const auto forgotten = forgetSettled(context); !forgotten)
        co_return failure(forgotten);
    co_return findings;
}

Task<QStringList> lookForDoubledIssues(DeliveryContext context)
{
    const auto issues = context.deliveries.retriedIssues();
    if (!issues)
        co_return failure(issues);

    QStringList notices;
    for (const RetriedIssue &issue : *issues) {
        const bool isLastLook = issue.retried.secsTo(QDateTime::currentDateTimeUtc()) > longestDelivery.count();
        const auto recent = co_await context.forge->topics().list(context.ref.repo, {.since = issue.began});
        if (!recent)
            co_return failure(recent);

        QStringList copies;
        for (const ListedTopic &listed : *recent) {
            if (const auto mark = readAgentMark(listed.topic.body); mark && mark->key == issue.mark)
                copies.append(listed.topic.ref.label());
        }
        if (copies.size() > 1)
            notices.append(Tr::tr("An attempt that seemed lost arrived late, so the agent's issue is there twice: %1. "
                                  "Close one of them.")
                               .arg(copies.join(", "_L1)));
        if (copies.size() < 2 && !isLastLook)
            continue;
        if (const auto removed = context.deliveries.removeRetriedIssue(issue.mark); !removed)
            co_return failure(removed);
    }
    co_return notices;
}

Result<> markReported(const DeliveryContext &context, const Delivery &delivery, const Receipt &receipt)
{
    return context.services.database->transaction([&]() -> Result<> {
        const auto recorded = context.deliveriesOf({delivery.sender});
        if (!recorded)
            return failure(recorded);
        for (Delivery attempt : *recorded) {
            if (attempt.firstAttempt() != delivery.firstAttempt() && !overlap(attempt, delivery))
                continue;
            if (attempt.id == delivery.id) {
                attempt.hasArrived = true;
                attempt.postId = receipt.forgeId;
            }
            attempt.isReported = true;
            // What the draft holds from now on is new.
            attempt.source = {};
            if (auto updated = context.deliveries.update(attempt); !updated)
                return updated;
        }
        return forgetSettled(context);
    });
}

} // namespace proofdeck
