#include "app/review/send/deliverymatch.h"

#include "models/domain/posttext.h"

namespace proofdeck {

namespace {

/// Quotations are left out, since signing out takes them out of a record.
bool sameWords(const QString &first, const QString &second)
{
    const auto ownWords = [](const QString &text) { return withoutQuotations(text).remove(u'\r').trimmed(); };
    return ownWords(first) == ownWords(second);
}

bool samePlace(const OutgoingComment &sent, const InlineComment &stored)
{
    const LineRange &range = stored.anchor.range;
    return sent.range.path == range.path && sent.range.side == range.side && sent.range.last == range.last;
}

/// The new comments among `stored` that are ones of `review`, each sent comment counting once.
QList<Comment> storedComments(const Delivery &delivery, const OutgoingReview &review, QList<InlineComment> stored,
                              bool isKnownToBeOurs)
{
    stored.removeIf(
        [&](const InlineComment &onLine) { return delivery.knownComments.contains(onLine.comment.forgeId); });
    QList<Comment> found;
    for (const OutgoingComment &sent : review.comments) {
        const auto match = std::ranges::find_if(stored, [&](const InlineComment &onLine) {
            const bool hasWords = sameWords(sent.body, onLine.comment.body);
            return isKnownToBeOurs ? hasWords || samePlace(sent, onLine)
                                   : hasWords && (onLine.isTraced || samePlace(sent, onLine));
        });
        if (match != stored.end())
            found.append(stored.takeAt(match - stored.begin()).comment);
    }
    return found;
}

bool isInThread(const InlineComment &onLine, qint64 firstId, const Discussion &discussion)
{
    const auto first = std::ranges::find(discussion.inlineComments, firstId,
                                         [](const InlineComment &other) { return other.comment.id; });
    if (onLine.inReplyTo || first == discussion.inlineComments.end())
        return onLine.inReplyTo == firstId;
    return onLine.comment.reviewId == first->comment.reviewId && onLine.anchor.range == first->anchor.range;
}

std::optional<Receipt> findDelivered(const Delivery &delivery, const Discussion &discussion, const User &sender)
{
    const auto isOurs = [&](qint64 id, const Comment &stored, const QString &sent, const QList<qint64> &known) {
        return delivery.postId ? id == *delivery.postId
                               : stored.author.is(sender.login) && !known.contains(id) && sameWords(stored.body, sent);
    };
    if (const auto *body = std::get_if<QString>(&delivery.payload)) {
        for (const Comment &comment : discussion.comments) {
            if (isOurs(comment.forgeId, comment, *body, delivery.knownComments))
                return Receipt{comment.id, comment.url, {}, false, 0, comment.forgeId, comment.created};
        }
        return std::nullopt;
    }
    if (const auto *reply = std::get_if<OutgoingReply>(&delivery.payload)) {
        for (const InlineComment &onLine : discussion.inlineComments) {
            if (const Comment &comment = onLine.comment;
                isOurs(comment.forgeId, comment, reply->body, delivery.knownComments)
                && (delivery.postId || isInThread(onLine, reply->thread.id(), discussion)))
                return Receipt{comment.id, comment.url, {}, false, 0, comment.forgeId, comment.created};
        }
        return std::nullopt;
    }

    const auto &sent = std::get<OutgoingReview>(delivery.payload);
    for (const Review &review : discussion.reviews) {
        if (review.verdict != sent.verdict || !isOurs(review.id, review.summary, sent.body, delivery.knownReviews))
            continue;
        // The same verdict, given in a browser after a push.
        if (!delivery.postId && !review.head.isEmpty() && review.head != sent.head)
            continue;
        QList<InlineComment> inReview = discussion.inlineComments;
        inReview.removeIf([&](const InlineComment &onLine) { return onLine.comment.reviewId != review.id; });
        const QList<Comment> found = storedComments(delivery, sent, inReview, delivery.postId.has_value());
        if (delivery.postId || sent.comments.isEmpty() || !found.isEmpty())
            return Receipt{review.id,
                           review.summary.url,
                           found,
                           false,
                           delivery.hasArrived ? 0 : sent.comments.size() - found.size(),
                           review.id,
                           review.summary.created};
    }
    return std::nullopt;
}

QStringList textsOf(const Delivery &delivery)
{
    if (const auto *reply = std::get_if<OutgoingReply>(&delivery.payload))
        return {reply->body};
    const auto *review = std::get_if<OutgoingReview>(&delivery.payload);
    if (!review)
        return {std::get<QString>(delivery.payload)};
    QStringList texts{review->body};
    for (const OutgoingComment &comment : review->comments)
        texts.append(comment.body);
    return texts;
}

} // namespace

void recordExisting(Delivery &delivery, const Discussion &discussion, const User &sender)
{
    const auto record = [&](const Comment &comment) {
        // Each kind may be numbered by itself.
        if (comment.author.is(sender.login)
            && (comment.kind == Comment::Kind::Conversation) == std::holds_alternative<QString>(delivery.payload))
            delivery.knownComments.append(comment.forgeId);
    };
    std::ranges::for_each(discussion.comments, record);
    std::ranges::for_each(discussion.inlineComments, record, &InlineComment::comment);
    if (discussion.pending)
        std::ranges::for_each(discussion.pending->comments, record, &InlineComment::comment);
    for (const Review &review : discussion.reviews) {
        if (review.summary.author.is(sender.login))
            delivery.knownReviews.append(review.id);
    }
    delivery.sender = sender.login;
    delivery.hadPendingReview = discussion.pending.has_value();
}

void recordPost(Delivery &other, const Delivery &posted, qint64 forgeId)
{
    if (other.payload.index() != posted.payload.index())
        return;
    (std::holds_alternative<OutgoingReview>(other.payload) ? other.knownReviews : other.knownComments).append(forgeId);
}

QList<Arrival> findArrivals(QList<Delivery> deliveries, const Discussion &discussion, const User &sender)
{
    // A post that could be of several is taken for the attempt that somebody still waits for, and for the newest.
    std::ranges::sort(deliveries, {}, [](const Delivery &delivery) {
        return std::tuple(!delivery.postId, delivery.isReported, -delivery.id);
    });
    QList<Arrival> arrivals;
    for (Delivery delivery : std::as_const(deliveries)) {
        for (const Arrival &taken : std::as_const(arrivals))
            recordPost(delivery, taken.delivery, taken.receipt.forgeId);
        if (const auto receipt = findDelivered(delivery, discussion, sender))
            arrivals.append({delivery, *receipt});
    }
    std::ranges::sort(arrivals, {}, [](const Arrival &arrival) { return arrival.delivery.id; });
    return arrivals;
}

QList<Comment> findLeftovers(const Delivery &delivery, const PendingReview &pending)
{
    const auto *review = std::get_if<OutgoingReview>(&delivery.payload);
    return review ? storedComments(delivery, *review, pending.comments, false) : QList<Comment>();
}

bool repeats(const Delivery &later, const Delivery &earlier)
{
    const auto *again = std::get_if<OutgoingReview>(&later.payload);
    const auto *first = std::get_if<OutgoingReview>(&earlier.payload);
    return later.fingerprint == earlier.fingerprint
        || (again && first && *again == OutgoingReview{first->verdict, first->body, first->head, {}});
}

bool covers(const Delivery &later, const Delivery &earlier)
{
    if (later.fingerprint == earlier.fingerprint)
        return true;
    const auto *again = std::get_if<OutgoingReview>(&later.payload);
    const auto *first = std::get_if<OutgoingReview>(&earlier.payload);
    if (first && !again)
        return false;
    // Its sender has changed their mind, unless they only added a remark to it.
    if (first && again->verdict != first->verdict) {
        const auto isSentAgain = [&](const DraftComment &comment) { return later.source.comment(comment.id); };
        return (again->verdict != Verdict::Comment && overlap(later, earlier))
            || std::ranges::any_of(earlier.source.comments, isSentAgain);
    }
    const auto isSaidAgain = [said = textsOf(later).join(u'\n')](const QString &text) {
        return said.contains(text.trimmed());
    };
    return overlap(later, earlier) && std::ranges::all_of(textsOf(earlier), isSaidAgain);
}

bool overlap(const Delivery &first, const Delivery &second)
{
    const auto sharesComment = [&](const DraftComment &comment) { return second.source.comment(comment.id); };
    const auto sharesSlot = [&](TextSlot slot) { return second.source.texts.contains(slot); };
    return first.fingerprint == second.fingerprint || std::ranges::any_of(first.source.comments, sharesComment)
        || std::ranges::any_of(first.source.texts.keys(), sharesSlot);
}

} // namespace proofdeck
