#include "app/review/send/outbox.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/open.h"
#include "app/review/send/deliverylookup.h"
#include "app/review/send/submit.h"

namespace proofdeck {

namespace {

QString fingerprintOfPlan(const ReviewPlan &plan)
{
    ReviewDraft draft{.texts = {{summarySlot, plan.summary}}};
    for (const PlacedComment &placed : plan.comments)
        draft.comments.append(placed.comment);
    return fingerprintOfReview(draft);
}

/// A network that wants a login first shows as a TLS error.
bool mayPass(const Error &error)
{
    return error.isOutage() || error.kind == Error::Kind::Tls || error.kind == Error::Kind::OutcomeUnknown
        || error.kind == Error::Kind::Server || error.kind == Error::Kind::Cancelled;
}

Result<QueuedReview> waitingReview(const OutboxStore &store, const TopicRef &ref)
{
    const auto queued = store.load();
    if (!queued)
        return failure(queued);
    if (!*queued || !(*queued)->isWaiting())
        return failure(Error::Kind::Cancelled, Tr::tr("No review of %1 waits in the outbox.").arg(ref.label()));
    return **queued;
}

/// Nobody is there to decide on a retry whose extra copy could not be removed.
Result<> requireSafeRetry(const DeliveryContext &context, const User &viewer)
{
    const auto attempts = context.deliveriesOf(viewer);
    if (!attempts)
        return failure(attempts);
    const auto mayYetArrive = [](const Delivery &attempt) {
        return std::holds_alternative<OutgoingReview>(attempt.payload) && attempt.isOutstanding();
    };
    if (!context.forge->capabilities().deletesReviews && std::ranges::any_of(*attempts, mayYetArrive))
        return failure(Error::Kind::Refused, Tr::tr("An attempt got no answer, and may still arrive."));
    return {};
}

Task<Receipt> sendIfUnchanged(DeliveryContext context, OpenReview opened, QueuedReview queued)
{
    const auto still = waitingReview(context.outbox, context.ref);
    if (!still && opened.recovered > 0)
        co_return Receipt{.url = opened.snapshot->topic.url, .arrivedEarlier = true};
    if (!still)
        co_return failure(still);

    const Revision revision = opened.snapshot->topic.revision();
    if (revision.head != queued.revision.head)
        co_return failure(Error::Kind::HeadMoved, Tr::tr("There was a push while it waited."));
    if (revision != queued.revision)
        co_return failure(Error::Kind::HeadMoved, Tr::tr("The base changed while it waited."));
    if (fingerprintOfReview(opened.draft) != queued.draft)
        co_return failure(Error::Kind::Conflict,
                          opened.recovered > 0
                              ? Tr::tr("An earlier review of yours had arrived, with some of its text.")
                              : Tr::tr("Its draft changed while it waited."));
    if (const auto safe = requireSafeRetry(context, opened.snapshot->viewer); !safe)
        co_return failure(safe);

    ReviewPlan plan = planOf(opened.draft, opened.placements);
    plan.verdict = queued.verdict;
    plan.unplacedToSummary = queued.unplacedToSummary;
    plan.isFromOutbox = true;
    co_return co_await submitReview(context.services, opened.snapshot, plan);
}

Task<Receipt> openAndSend(Services services, TopicRef ref, QueuedReview queued)
{
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto opened = co_await openTopic(services, *forge, ref);
    if (!opened)
        co_return failure(opened);

    auto receipt = co_await sendIfUnchanged(DeliveryContext::make(services, *forge, ref), *opened, queued);
    if (receipt)
        receipt->notices = opened->notices + receipt->notices;
    else
        receipt.error().message = (QStringList{receipt.error().message} + opened->notices).join(u' ');
    co_return receipt;
}

} // namespace

QString OutboxEntry::text() const
{
    if (!review.isWaiting())
        return Tr::tr("Not sent. %1").arg(review.problem);
    if (review.verdict == Verdict::Approve)
        return Tr::tr("Your approval waits for the connection");
    if (review.verdict == Verdict::RequestChanges)
        return Tr::tr("Your request for changes waits for the connection");
    return Tr::tr("Your review waits for the connection");
}

OutboxStore outboxStore(const Services &services, const TopicRef &ref)
{
    return {services.database, ownKey(services, ref)};
}

Result<QList<OutboxEntry>> listOutbox(const Services &services)
{
    const auto topics = ownTopicsIn(services, {u"outbox"_s});
    if (!topics)
        return failure(topics);

    QList<OutboxEntry> entries;
    for (const StoredTopic &topic : *topics) {
        const auto queued = OutboxStore(services.database, topic.key).load();
        if (!queued)
            return failure(queued);
        if (*queued)
            entries.append({topic.ref, **queued});
    }
    return entries;
}

Result<> queueReview(const Services &services, const ReviewSnapshot &snapshot, const ReviewPlan &plan)
{
    const TopicRef &ref = snapshot.topic.ref;
    // Under nobody's name it would be adopted, and sent, by whoever signs in next.
    if (auto noted = noteViewer(services, ref.repo.server, snapshot.viewer); !noted)
        return noted;
    return outboxStore(services, ref)
        .save({plan.verdict, fingerprintOfPlan(plan), snapshot.topic.revision(), plan.unplacedToSummary});
}

Task<Receipt> sendQueuedReview(Services services, TopicRef ref)
{
    const OutboxStore store = outboxStore(services, ref);
    const auto queued = waitingReview(store, ref);
    if (!queued)
        co_return failure(queued);

    const auto receipt = co_await openAndSend(services, ref, *queued);
    if (!receipt && mayPass(receipt.error()))
        co_return receipt;
    const auto stored = receipt ? store.removeSent(queued->verdict, queued->draft, queued->revision.head)
                                : store.holdBack(*queued, receipt.error().message);
    if (!stored)
        co_return failure(stored);
    co_return receipt;
}

} // namespace proofdeck
