#include "app/review/submit.h"

#include "app/review/accounts.h"
#include "app/review/compose.h"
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

std::unexpected<Error> headMoved(const Topic &now)
{
    return failure(
        Error::Kind::HeadMoved,
        Tr::tr("%1 has moved on to %2, so nothing was sent.").arg(now.ref.label(), shortCommit(now.revision().head)),
        Tr::tr("Look at what changed, and send it again."));
}

} // namespace

Result<OutgoingReview> previewReview(const PullSnapshot &snapshot, const ReviewPlan &plan)
{
    const auto sendable = checkSendable(snapshot, plan, snapshot.topic, snapshot.discussion);
    return sendable ? composeReview(snapshot, plan) : failure(sendable);
}

Result<> checkSendable(const PullSnapshot &snapshot, const ReviewPlan &plan, const Topic &topic,
                       const Discussion &discussion)
{
    if (topic.revision() != snapshot.topic.revision())
        return headMoved(topic);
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
    const auto stored = DraftStore(services.database, ref).load();
    if (!stored)
        co_return failure(stored);

    Delivery delivery{.payload = *review};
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

    co_return co_await deliver(services, *forge, ref, delivery, [=](const Topic &topic, const Discussion &discussion) {
        return checkSendable(*snapshot, plan, topic, discussion);
    });
}

} // namespace proofdeck
