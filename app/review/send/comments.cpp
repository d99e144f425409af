#include "app/review/send/comments.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/send/submit.h"
#include "app/store/draftstore.h"
#include "models/diff/placement.h"
#include "models/diff/replies.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

ReviewDraft typedInto(std::optional<TextSlot> slot, const QString &text)
{
    ReviewDraft source;
    if (slot)
        source.texts.insert(*slot, text);
    return source;
}

std::unexpected<Error> emptyComment()
{
    return failure(Error::Kind::BadInput, Tr::tr("The comment is empty."));
}

Result<Comment> existingComment(const ReviewSnapshot &snapshot, qint64 id)
{
    if (const auto comment = findComment(snapshot.topic, snapshot.discussion, id))
        return *comment;
    if (const Thread *note = findThread(snapshot.threads, id))
        return note->comments.first();
    return failure(Error::Kind::NotFound,
                   Tr::tr("%1 has no comment %2.").arg(snapshot.topic.ref.label(), QString::number(id)),
                   Tr::tr("It may have been deleted."));
}

/// Gitea would let anyone with write access change another person's words under that person's name.
Result<Comment> ownComment(const ReviewSnapshot &snapshot, qint64 id)
{
    auto comment = existingComment(snapshot, id);
    if (comment && comment->partOf)
        return failure(Error::Kind::Refused, Tr::tr("That comment is part of a review's summary."),
                       Tr::tr("Edit the summary, whose id is %1.").arg(*comment->partOf));
    // The server knows who else may edit a pull request's description.
    if (comment && !snapshot.viewer.is(comment->author.login) && (id != 0 || !snapshot.topic.pull))
        return failure(Error::Kind::Forbidden,
                       Tr::tr("That comment is by %1, and you can change only your own.").arg(comment->author.login));
    return comment;
}

/// The outdated thread's number still names what became of its line, and the diff shows that.
bool wasRewrittenInPlace(const Thread &thread, const Diff &diff)
{
    const LineRange &written = thread.anchor.range;
    const auto &now = thread.placement.replacement;
    return now && written.side == Side::New && now->range.first <= written.last && written.last <= now->range.last
        && placeLines(diff, written) == Placement{written, Placement::Fit::InHunk};
}

/// Without reply ids, an answer is a review of one comment on the thread's line.
Task<Receipt> deliverOnLine(Services services, ForgePtr forge, SnapshotPtr snapshot, Delivery delivery,
                            OutgoingReview review)
{
    delivery.payload = review;
    const auto receipt = co_await deliver(services, forge, snapshot->topic.ref, delivery,
                                          [=](const Topic &topic, const Discussion &discussion) {
                                              return checkSendable(*snapshot, {}, topic, discussion);
                                          });
    if (!receipt || receipt->lineComments.isEmpty())
        co_return receipt;
    const Comment &posted = receipt->lineComments.first();
    co_return Receipt{
        .id = posted.id, .url = posted.url, .arrivedEarlier = receipt->arrivedEarlier, .notices = receipt->notices};
}

} // namespace

Task<Receipt> postComment(Services services, TopicRef ref, QString body, std::optional<TextSlot> slot)
{
    if (isBlank(body))
        co_return emptyComment();
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const Delivery delivery{
        .payload = body, .source = typedInto(slot, body), .fingerprint = fingerprintOf({u"comment"_s, body})};
    co_return co_await deliver(services, *forge, ref, delivery, {});
}

Task<Receipt> postReply(Services services, SnapshotPtr snapshot, qint64 commentId, QString body,
                        std::optional<TextSlot> slot)
{
    if (isBlank(body))
        co_return emptyComment();
    const TopicRef ref = snapshot->topic.ref;
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto answered = existingComment(*snapshot, commentId);
    if (!answered)
        co_return failure(answered);

    const Thread *thread = findThread(snapshot->threads, commentId);
    Delivery delivery{.source = typedInto(slot, body),
                      .fingerprint = fingerprintOf({u"reply"_s, QString::number(commentId), body})};
    if (!thread || !thread->takesReply()) {
        delivery.payload = QString(replyPreamble(*answered, thread) + body);
        co_return co_await deliver(services, *forge, ref, delivery, {});
    }

    if (thread->hasOwnReplies) {
        delivery.payload = OutgoingReply{*thread, body};
        co_return co_await deliver(services, *forge, ref, delivery, {});
    }
    // The forge groups comments by their numbers, and leaves a thread at the one that it was written at.
    if (thread->placement.range != thread->anchor.range)
        body.prepend(replyPreamble(*answered, thread));
    co_return co_await deliverOnLine(
        services, *forge, snapshot, delivery,
        {Verdict::Comment, {}, snapshot->topic.revision().head, {{thread->placement.range, body}}});
}

Task<Receipt> postInThread(Services services, SnapshotPtr snapshot, qint64 commentId, QString body)
{
    const Thread *thread = findThread(snapshot->threads, commentId);
    if (!thread || thread->takesReply() || thread->isNote() || !wasRewrittenInPlace(*thread, snapshot->diff))
        co_return co_await postReply(services, snapshot, commentId, body, {});
    const auto forge = co_await connectSignedIn(services, snapshot->topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    co_return co_await deliverOnLine(
        services, *forge, snapshot, {.fingerprint = fingerprintOf({u"reply"_s, QString::number(commentId), body})},
        {Verdict::Comment, {}, snapshot->topic.revision().head, {{thread->anchor.range, body}}});
}

Task<Receipt> resolveThread(Services services, SnapshotPtr snapshot, qint64 commentId, bool isResolved)
{
    const TopicRef ref = snapshot->topic.ref;
    if (!snapshot->capabilities.resolvesThreads)
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The API of %1 cannot resolve threads.").arg(serverName(ref.repo.server)),
                          Tr::tr("Do it in the browser."));
    const Thread *thread = findThread(snapshot->threads, commentId);
    if (!thread)
        co_return failure(Error::Kind::NotFound,
                          Tr::tr("No thread of %1 has the comment %2.").arg(ref.label(), QString::number(commentId)));
    if (thread->isNote())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("A thread that began in a review's summary cannot be resolved."));
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto done = co_await (*forge)->reviews().setResolved(ref, *thread, isResolved);
    co_return done ? Result<Receipt>(Receipt{thread->id(), thread->comments.first().url}) : failure(done);
}

Task<Receipt> editComment(Services services, SnapshotPtr snapshot, qint64 commentId, QString body,
                          std::optional<TextSlot> slot)
{
    if (isBlank(body) && commentId != 0)
        co_return emptyComment();
    const TopicRef ref = snapshot->topic.ref;
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto comment = ownComment(*snapshot, commentId);
    if (!comment)
        co_return failure(comment);
    const auto topic = co_await (*forge)->topics().topic(ref);
    if (!topic)
        co_return failure(topic);
    const auto discussion = co_await (*forge)->comments().discussion(*topic, snapshot->viewer);
    if (!discussion)
        co_return failure(discussion);
    const DraftStore store = draftStore(services, ref);
    const auto original = slot ? store.originalOf(*slot, comment->body) : comment->body;
    if (!original)
        co_return failure(original);
    // A reply's preamble is not shown, and stays as it is.
    Discussion shown = *discussion;
    linkReplies(shown, *topic);
    const auto stored = findComment(*topic, *discussion, commentId);
    const auto now = findComment(*topic, shown, commentId);
    const QString preamble = now ? stored->body.chopped(now->body.size()) : QString();
    if (now && now->body != *original && now->body != body) {
        if (const auto noted = slot ? store.setOriginal(*slot, now->body) : Result<>(); !noted)
            co_return failure(noted);
        co_return failure(Error::Kind::Conflict, Tr::tr("The comment was changed on the server after you loaded it."),
                          Tr::tr("Look at it there; saving again replaces that text with yours."));
    }
    // Repeating an edit does no harm, so it needs no record.
    if (const auto edited = co_await (*forge)->comments().editComment(ref, *comment, preamble + body); !edited)
        co_return failure(edited);
    if (const auto cleared = store.removeSent(typedInto(slot, body)); !cleared)
        co_return failure(cleared);
    co_return Receipt{comment->id, comment->url};
}

Task<Receipt> deleteComment(Services services, SnapshotPtr snapshot, qint64 commentId)
{
    const TopicRef ref = snapshot->topic.ref;
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto comment = ownComment(*snapshot, commentId);
    if (!comment)
        co_return failure(comment);
    if (!comment->canBeDeleted())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The opening post and a review's summary can be edited, but not deleted."));
    if (const auto deleted = co_await (*forge)->comments().deleteComment(ref, *comment); !deleted)
        co_return failure(deleted);
    co_return Receipt{comment->id, comment->url};
}

} // namespace proofdeck
