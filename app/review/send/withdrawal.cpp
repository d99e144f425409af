#include "app/review/send/withdrawal.h"

#include "models/domain/basechange.h"

namespace proofdeck {

namespace {

const Review *reviewOf(const Arrival &arrival, const Discussion &discussion)
{
    if (!std::holds_alternative<OutgoingReview>(arrival.delivery.payload))
        return nullptr;
    const auto found = std::ranges::find(discussion.reviews, arrival.receipt.forgeId, &Review::id);
    return found == discussion.reviews.end() ? nullptr : &*found;
}

/// Answers written in the browser join the review that they answer, and so does a pending review that it took in.
bool holdsOtherComments(const Receipt &review, const Discussion &discussion)
{
    return std::ranges::any_of(discussion.inlineComments, [&](const InlineComment &onLine) {
        return onLine.comment.reviewId == review.forgeId && !review.lineComments.contains(onLine.comment);
    });
}

/// Gitea does that when the same reviewer gives another.
bool hasDismissedEarlierVerdict(const Review &review, const Discussion &discussion)
{
    const auto earlier = std::find_if(discussion.reviews.rbegin(), discussion.reviews.rend(), [&](const Review &other) {
        return other.id != review.id && other.verdict != Verdict::Comment
            && other.summary.author.is(review.summary.author.login);
    });
    return review.verdict != Verdict::Comment && earlier != discussion.reviews.rend() && earlier->dismissed;
}

/// The head after the last push that the forge recorded before `review`. Empty if it tells of none.
QString headBefore(const Review &review, const Discussion &discussion)
{
    QString head;
    for (const TopicEvent &event : discussion.events) {
        const bool isPush = event.kind == TopicEvent::Kind::Pushed || event.kind == TopicEvent::Kind::ForcePushed;
        if (isPush && event.id < review.summary.id && !event.commits.isEmpty())
            head = event.commits.last();
    }
    return head;
}

} // namespace

bool hasMovedSince(const Delivery &delivery, const Topic &topic)
{
    return topic.pull && !delivery.checkedHead.isEmpty()
        && (topic.pull->revision.head != delivery.checkedHead || topic.pull->baseBranch != delivery.checkedBase);
}

bool wasOvertaken(const Arrival &arrival, const Topic &topic, const Discussion &discussion, bool justSent)
{
    const Review *review = reviewOf(arrival, discussion);
    if (!review || !hasMovedSince(arrival.delivery, topic))
        return false;
    if (review->verdict != Verdict::Approve && arrival.receipt.lineComments.isEmpty())
        return false;
    const QString head = headBefore(*review, discussion);
    return justSent || (!head.isEmpty() && head != arrival.delivery.checkedHead)
        || (topic.pull->baseBranch != arrival.delivery.checkedBase
            && !hasBaseChangedSince(discussion, review->summary.created.addSecs(1)));
}

bool isDismissed(const Arrival &arrival, const Discussion &discussion)
{
    const Review *review = reviewOf(arrival, discussion);
    return review && review->dismissed;
}

Task<bool> withdrawReview(ForgePtr forge, TopicRef ref, Receipt receipt, Discussion discussion)
{
    if (forge->capabilities().deletesReviews && !holdsOtherComments(receipt, discussion)) {
        if (const auto deleted = co_await forge->reviews().deleteReview(ref, receipt.forgeId); !deleted)
            co_return failure(deleted);
        co_return true;
    }
    for (const Comment &comment : std::as_const(receipt.lineComments)) {
        if (const auto deleted = co_await forge->comments().deleteComment(ref, comment); !deleted)
            co_return failure(deleted);
    }
    co_return false;
}

Task<> removeCopy(ForgePtr forge, TopicRef ref, Arrival copy, Discussion discussion)
{
    if (!std::holds_alternative<OutgoingReview>(copy.delivery.payload))
        co_return co_await forge->comments().deleteComment(ref, *findComment({}, discussion, copy.receipt.id));
    if (!forge->capabilities().deletesReviews)
        co_return failure(Error::Kind::Refused,
                          Tr::tr("%1 cannot delete a submitted review.").arg(serverName(ref.repo.server)));
    if (holdsOtherComments(copy.receipt, discussion))
        co_return failure(Error::Kind::Refused, Tr::tr("It holds other comments by now, which would go with it."));
    co_return co_await forge->reviews().deleteReview(ref, copy.receipt.forgeId);
}

QString misplacedText(const Arrival &arrival, const Topic &topic, const Discussion &discussion,
                      const Result<bool> &isGone)
{
    const QString head = topic.revision().head;
    const QString cause = head == arrival.delivery.checkedHead
        ? Tr::tr("The base of %1 changed while your post was on its way, which put the post on code that you have not "
                 "seen.")
              .arg(topic.ref.label())
        : Tr::tr("%1 moved on to %2 while your post was on its way, which put the post on code that you have not seen.")
              .arg(topic.ref.label(), shortCommit(head));
    const QString link = arrival.receipt.url.toString();
    if (!isGone)
        return Tr::
            tr("%1 The post could not be withdrawn yet: %2 Proofdeck tries again when it next loads the pull request.")
                .arg(cause, isGone.error().message);

    const Review &review = *reviewOf(arrival, discussion);
    if (!*isGone) {
        QString text = Tr::tr("%1 The post's comments were withdrawn, and nothing has left your draft. The rest "
                              "stays, since it holds other comments too: %2")
                           .arg(cause, link);
        if (review.verdict != Verdict::Approve)
            return text;
        return text + u' ' + Tr::tr("Its approval counts for the new code until you give another verdict.");
    }
    QString text = Tr::tr("%1 The post was withdrawn, and nothing has left your draft.").arg(cause);
    if (!hasDismissedEarlierVerdict(review, discussion))
        return text;
    return text + u' ' + Tr::tr("The server had already dismissed your earlier verdict, so you have none there now.");
}

QString extraCopyText(const Receipt &copy, const Result<> &removed)
{
    if (removed)
        return Tr::tr("An attempt that seemed lost arrived late, after you had sent it again. One copy was removed.");
    return Tr::tr("An attempt that seemed lost arrived late, so your post is there twice. The extra copy is %1, and "
                  "could not be removed: %2")
        .arg(copy.url.toString(), removed.error().message);
}

} // namespace proofdeck
