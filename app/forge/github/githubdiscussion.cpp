#include "app/forge/github/githubdiscussion.h"

#include "app/forge/github/githubgraphql.h"
#include "app/forge/github/githubjson.h"

#include <QSet>

namespace proofdeck::github {
namespace {

using Rows = QList<QJsonObject>;

/// A dismissed review loses its verdict, which only the timeline still knows.
Review readGitHubReview(const QJsonObject &json, const Rows &timeline, const QString &head)
{
    const auto dismissal = std::ranges::find_if(timeline, [&](const QJsonObject &entry) {
        return entry["dismissed_review"_L1]["review_id"_L1].toInteger() == idOf(json);
    });
    const QJsonValue state =
        dismissal == timeline.end() ? json["state"_L1] : (*dismissal)["dismissed_review"_L1]["state"_L1];
    Comment summary = readComment(json, Comment::Kind::ReviewSummary);
    summary.mayHaveReactions = false;
    return {idOf(json),
            readReviewState(state).value_or(Verdict::Comment),
            summary,
            json["state"_L1] == "DISMISSED"_L1,
            json["commit_id"_L1] != head,
            json["commit_id"_L1].toString()};
}

/// Comments, line comments and reviews are numbered apart, and on a young server the numbers meet. The later of two
/// then gets an id far above any real one.
void makeIdsUnique(Discussion &discussion)
{
    constexpr qint64 step = qint64(1) << 50;
    QList<Comment *> all;
    for (Comment &comment : discussion.comments)
        all.append(&comment);
    for (InlineComment &onLine : discussion.inlineComments)
        all.append(&onLine.comment);
    for (Review &review : discussion.reviews)
        all.append(&review.summary);
    std::ranges::sort(all, {}, [](const Comment *comment) { return std::pair(comment->created, comment->kind); });
    QSet<qint64> taken;
    QHash<qint64, qint64> lineIds;
    for (Comment *comment : std::as_const(all)) {
        if (taken.contains(comment->id))
            comment->id += step * static_cast<int>(comment->kind);
        taken.insert(comment->id);
        if (comment->kind == Comment::Kind::Inline)
            lineIds.insert(comment->forgeId, comment->id);
    }
    for (InlineComment &onLine : discussion.inlineComments)
        onLine.inReplyTo = lineIds.value(*onLine.inReplyTo, onLine.comment.id);
}

/// Fills in only those, and any warning.
Task<Discussion> fetchLineComments(RestApi api, Topic topic)
{
    if (!topic.pull)
        co_return Discussion();
    auto comments =
        co_await readEach(api.pagedList(pullRoute(topic.ref) + "/comments"_L1),
                          [now = topic.revision()](const QJsonObject &row) { return readLineComment(row, now); });
    if (!comments)
        co_return failure(comments);
    if (comments->isEmpty())
        co_return Discussion();
    std::ranges::sort(*comments, {}, [](const InlineComment &onLine) { return onLine.comment.id; });
    Result<QHash<qint64, ThreadState>> states =
        failure(Error::Kind::SignInNeeded, Tr::tr("GitHub tells which are resolved only to people who are signed in."));
    if (api.client().hasToken())
        states = co_await fetchThreadStates(api, topic.ref);
    if (!states && !states.error().isDenial() && states.error().kind != Error::Kind::RateLimited)
        co_return failure(states);
    for (InlineComment &onLine : *comments)
        onLine.resolver = states ? states->value(onLine.comment.id).resolver : QString();
    Discussion lines{.inlineComments = *comments};
    if (!states)
        lines.warnings.append(
            {states.error().kind, Tr::tr("Resolved threads show as open. %1").arg(states.error().message)});
    co_return lines;
}

Task<Rows> fetchReviewRows(RestApi api, Topic topic)
{
    if (!topic.pull)
        co_return Rows();
    co_return co_await api.pagedList(pullRoute(topic.ref) + "/reviews"_L1);
}

} // namespace

Task<Discussion> fetchDiscussion(RestApi api, Topic topic)
{
    auto commentsTask = readEach(api.pagedList(issueRoute(topic.ref) + "/comments"_L1),
                                 [](const QJsonObject &row) { return readComment(row, Comment::Kind::Conversation); });
    auto timelineTask = api.pagedList(issueRoute(topic.ref) + "/timeline"_L1);
    auto linesTask = fetchLineComments(api, topic);
    const auto reviews = co_await fetchReviewRows(api, topic);
    if (!reviews)
        co_return failure(reviews);
    const auto comments = co_await commentsTask;
    if (!comments)
        co_return failure(comments);
    const auto timeline = co_await timelineTask;
    if (!timeline)
        co_return failure(timeline);
    const auto lines = co_await linesTask;
    if (!lines)
        co_return failure(lines);

    Discussion discussion = *lines;
    discussion.comments = *comments;
    for (const QJsonObject &entry : *timeline) {
        if (const auto event = readTimelineEvent(entry))
            discussion.events.append(*event);
    }
    for (const QJsonObject &review : *reviews) {
        if (!isPending(review)) {
            discussion.reviews.append(readGitHubReview(review, *timeline, topic.revision().head));
            continue;
        }
        const auto pending = co_await fetchPending(api, topic.ref, topic.revision(), review);
        if (!pending)
            co_return failure(pending);
        discussion.pending = *pending;
        discussion.inlineComments.removeIf(
            [&](const InlineComment &onLine) { return onLine.comment.reviewId == pending->id; });
    }
    std::ranges::sort(discussion.reviews, {},
                      [](const Review &review) { return std::pair(review.summary.created, review.id); });
    makeIdsUnique(discussion);
    co_return discussion;
}

bool isPending(const QJsonObject &review)
{
    return review["state"_L1] == "PENDING"_L1;
}

Task<PendingReview> fetchPending(const RestApi &api, const TopicRef &ref, const Revision &now,
                                 const QJsonObject &review)
{
    return mapped(readEach(api.pagedList(pullRoute(ref) + u"/reviews/%1/comments"_s.arg(idOf(review))),
                           [now](const QJsonObject &row) { return readLineComment(row, now); }),
                  [review](const QList<InlineComment> &comments) {
                      return PendingReview{idOf(review), review["body"_L1].toString(), comments};
                  });
}

} // namespace proofdeck::github
