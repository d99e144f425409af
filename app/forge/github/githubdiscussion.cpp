#include "app/forge/github/githubdiscussion.h"

#include "app/forge/github/githubgraph.h"
#include "app/forge/github/githubjson.h"
#include "app/forge/restforge.h"

#include <QRegularExpression>

namespace proofdeck::github {
namespace {

using Rows = QList<QJsonObject>;

/// Only its author is shown one.
bool isPending(const QJsonObject &review)
{
    return review["state"_L1] == "PENDING"_L1;
}

Task<PendingReview> fetchPending(RestApi api, TopicRef ref, Revision now, QJsonObject review)
{
    return mapped(readEach(api.pagedList(pullRoute(ref) + u"/reviews/%1/comments"_s.arg(idOf(review))),
                           [now](const QJsonObject &row) { return readLineComment(row, now); }),
                  [review](const QList<InlineComment> &comments) {
                      return PendingReview{idOf(review), review["body"_L1].toString(), comments};
                  });
}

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

/// GitHub does not say which file's diff is too large for a comment, but lists such a file without its patch.
Task<qint64> explainingLargeFiles(RestApi api, TopicRef ref, OutgoingReview review, Error refusal)
{
    const auto files = co_await api.pagedList(pullRoute(ref) + "/files"_L1);
    if (!files)
        co_return std::unexpected(refusal);
    QStringList paths;
    for (const OutgoingComment &comment : std::as_const(review.comments))
        paths.append(comment.range.path);
    paths.removeDuplicates();
    for (const QJsonObject &file : *files) {
        if (file.contains("patch"_L1))
            paths.removeOne(file["filename"_L1].toString());
    }
    if (paths.isEmpty())
        co_return std::unexpected(refusal);
    co_return failure(Error::Kind::Refused,
                      Tr::tr("GitHub takes no comment on the lines of a file whose diff is too large for it: %1.")
                          .arg(paths.join(", "_L1)),
                      Tr::tr("Move those comments into the summary."));
}

} // namespace

Task<Discussion> fetchDiscussion(RestApi api, Topic topic)
{
    auto commentsTask = readEach(api.pagedList(issueRoute(topic.ref) + "/comments"_L1),
                                 [](const QJsonObject &row) { return readComment(row, Comment::Kind::Conversation); });
    auto timelineTask = api.pagedList(issueRoute(topic.ref) + "/timeline"_L1);
    auto linesTask = fetchLineComments(api, topic);
    const auto reviews = topic.pull ? co_await api.pagedList(pullRoute(topic.ref) + "/reviews"_L1) : Rows();
    const auto comments = reviews ? co_await commentsTask : failure(reviews);
    const auto timeline = comments ? co_await timelineTask : failure(comments);
    const auto lines = timeline ? co_await linesTask : failure(timeline);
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

Task<qint64> postReview(RestApi api, TopicRef ref, OutgoingReview review)
{
    const QString route = pullRoute(ref) + "/reviews"_L1;
    const auto reviews = co_await api.pagedList(route);
    if (!reviews)
        co_return failure(reviews);
    if (const auto found = std::ranges::find_if(*reviews, isPending); found != reviews->end()) {
        const QString pendingRoute = route + u'/' + QString::number(idOf(*found));
        const auto pending = co_await fetchPending(api, ref, {}, *found);
        const auto cleared = !pending ? failure(pending)
            : pending->isEmpty()      ? co_await api.write("DELETE", pendingRoute)
                                      : co_await api.write("POST", pendingRoute + "/events"_L1,
                                                           {{u"event"_s, u"COMMENT"_s}, {u"body"_s, pending->body}});
        if (!cleared)
            co_return failure(cleared);
    }
    const auto stored = co_await api.write("POST", route, writeReview(review));
    static const QRegularExpression tooLarge(u"diff (is )?too large"_s, QRegularExpression::CaseInsensitiveOption);
    if (!stored && stored.error().message.contains(tooLarge))
        co_return co_await explainingLargeFiles(api, ref, review, stored.error());
    if (!stored)
        co_return failure(stored);
    co_return readReviewState(stored->value("state"_L1)) == review.verdict
        ? Result<qint64>(idOf(*stored))
        : storedOtherwise(ref, *stored, review.verdict);
}

} // namespace proofdeck::github
