#include "app/review/send/submit.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/send/compose.h"
#include "app/review/send/outbox.h"
#include "app/store/draftstore.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

bool wasShown(const PendingReview &now, const std::optional<PendingReview> &shown)
{
    const auto isShown = [&](const InlineComment &onLine) {
        return std::ranges::count(shown->comments, onLine.comment, &InlineComment::comment) > 0;
    };
    return shown && shown->body == now.body && std::ranges::all_of(now.comments, isShown);
}

std::unexpected<Error> headMoved(const Topic &now, const Revision &seen)
{
    if (now.revision().head == seen.head)
        return failure(Error::Kind::HeadMoved,
                       Tr::tr("The base of %1 has changed, so nothing was sent.").arg(now.ref.label()),
                       Tr::tr("Look at what changed, and send it again."));
    return failure(
        Error::Kind::HeadMoved,
        Tr::tr("%1 has moved on to %2, so nothing was sent.").arg(now.ref.label(), shortCommit(now.revision().head)),
        Tr::tr("Look at what changed, and send it again."));
}

Result<> requireQueued(const OutboxStore &outbox, Verdict verdict, const ReviewDraft &source)
{
    const auto queued = outbox.load();
    if (!queued)
        return failure(queued);
    if (!*queued || !(*queued)->isWaiting() || (*queued)->verdict != verdict
        || (*queued)->draft != fingerprintOfReview(source))
        return failure(Error::Kind::Cancelled, Tr::tr("The review has left the outbox, so nothing was sent."));
    return {};
}

} // namespace

Result<OutgoingReview> previewReview(const ReviewSnapshot &snapshot, const ReviewPlan &plan)
{
    const auto sendable = checkSendable(snapshot, plan, snapshot.topic, snapshot.discussion);
    return sendable ? composeReview(snapshot, plan) : failure(sendable);
}

Result<> checkSendable(const ReviewSnapshot &snapshot, const ReviewPlan &plan, const Topic &topic,
                       const Discussion &discussion)
{
    if (topic.revision() != snapshot.topic.revision())
        return headMoved(topic, snapshot.topic.revision());
    if (const QString refusal = verdictRefusal(plan.verdict, topic, snapshot.viewer); !refusal.isEmpty())
        return failure(Error::Kind::Refused, refusal);
    const auto &pending = discussion.pending;
    if (pending && !pending->isEmpty() && !(plan.publishPending && wasShown(*pending, snapshot.discussion.pending)))
        return pendingReviewInTheWay(*pending);
    return {};
}

Task<Receipt> submitReview(Services services, SnapshotPtr snapshot, ReviewPlan plan)
{
    const TopicRef ref = snapshot->topic.ref;
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto review = composeReview(*snapshot, plan);
    if (!review)
        co_return failure(review);
    const auto stored = draftStore(services, ref).load();
    if (!stored)
        co_return failure(stored);

    Delivery delivery{.payload = *review, .sender = snapshot->viewer.login};
    if (const QString summary = stored->texts.value(summarySlot);
        plan.isOfDraft && (summary == plan.summary || isBlank(summary)))
        delivery.source.texts.insert(summarySlot, summary);
    QStringList said{u"review"_s, verdictName(plan.verdict), plan.summary};
    for (const PlacedComment &placed : std::as_const(plan.comments)) {
        const LineRange &written = placed.comment.anchor.range;
        said << written.path << sideName(written.side) << QString::number(written.last) << placed.comment.body;
        if (placed.comment.id != 0)
            delivery.source.comments.append(placed.comment);
    }
    // A bare verdict says something only about the head that it was given on.
    if (plan.comments.isEmpty())
        said << review->head;
    delivery.fingerprint = fingerprintOf(said);

    // A review that the person sends now takes the place of one that waits.
    const OutboxStore outbox = outboxStore(services, ref);
    if (const auto removed = plan.isOfDraft && !plan.isFromOutbox ? outbox.remove() : Result<>(); !removed)
        co_return failure(removed);

    const auto precondition = [=](const Topic &topic, const Discussion &discussion) {
        const auto queued = plan.isFromOutbox ? requireQueued(outbox, plan.verdict, delivery.source) : Result<>();
        return queued ? checkSendable(*snapshot, plan, topic, discussion) : queued;
    };
    co_return co_await deliver(services, *forge, ref, delivery, precondition);
}

} // namespace proofdeck
