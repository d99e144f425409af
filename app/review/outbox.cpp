#include "app/review/outbox.h"

#include "app/review/accounts.h"
#include "app/review/open.h"
#include "app/review/ownership.h"
#include "app/review/submit.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

QString fingerprintOfPlan(const ReviewPlan &plan)
{
    QStringList said{plan.summary};
    for (const PlacedComment &placed : plan.comments)
        said << QString::number(placed.comment.id) << placed.comment.body;
    return fingerprintOf(said);
}

bool mayPass(const Error &error)
{
    return error.isOutage() || error.kind == Error::Kind::OutcomeUnknown || error.kind == Error::Kind::Server
        || error.kind == Error::Kind::Cancelled;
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

Task<Receipt> sendIfUnchanged(Services services, TopicRef ref, OutboxStore store)
{
    if (const auto queued = waitingReview(store, ref); !queued)
        co_return failure(queued);
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto opened = co_await openTopic(services, *forge, ref);
    if (!opened)
        co_return failure(opened);

    const auto queued = waitingReview(store, ref);
    if (!queued && opened->recovered > 0)
        co_return Receipt{.url = opened->snapshot->topic.url, .arrivedEarlier = true, .notices = opened->notices};
    if (!queued)
        co_return failure(queued);

    const Revision revision = opened->snapshot->topic.revision();
    if (revision.head != queued->revision.head)
        co_return failure(Error::Kind::HeadMoved, Tr::tr("There was a push while it waited."));
    if (revision != queued->revision)
        co_return failure(Error::Kind::HeadMoved, Tr::tr("The base changed while it waited."));
    ReviewPlan plan = planOf(opened->draft, opened->placements);
    if (fingerprintOfPlan(plan) != queued->draft)
        co_return failure(Error::Kind::Conflict, Tr::tr("Its draft changed while it waited."));

    plan.verdict = queued->verdict;
    plan.misfitsToSummary = queued->misfitsToSummary;
    plan.isFromOutbox = true;
    co_return co_await submitReview(services, opened->snapshot, plan);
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

Result<> queueReview(const Services &services, const PullSnapshot &snapshot, const ReviewPlan &plan)
{
    const TopicRef &ref = snapshot.topic.ref;
    // Under nobody's name it would be adopted, and sent, by whoever signs in next.
    if (auto noted = noteViewer(services, ref.repo.server, snapshot.viewer); !noted)
        return noted;
    return outboxStore(services, ref)
        .save({plan.verdict, fingerprintOfPlan(plan), snapshot.topic.revision(), plan.misfitsToSummary});
}

Task<Receipt> sendQueuedReview(Services services, TopicRef ref)
{
    const OutboxStore store = outboxStore(services, ref);
    const auto receipt = co_await sendIfUnchanged(services, ref, store);
    if (!receipt && mayPass(receipt.error()))
        co_return receipt;
    if (const auto stored = receipt ? store.remove() : store.holdBack(receipt.error().message); !stored)
        co_return failure(stored);
    co_return receipt;
}

} // namespace proofdeck
