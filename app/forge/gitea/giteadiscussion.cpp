#include "app/forge/gitea/giteadiscussion.h"

#include "app/forge/gitea/giteajson.h"
#include "app/git/git.h"

namespace proofdeck::gitea {

namespace {

Task<QList<InlineComment>> fetchReviewComments(RestApi api, Topic topic, QJsonObject review)
{
    QList<InlineComment> comments;
    if (review["comments_count"_L1].toInt() == 0)
        co_return comments;
    const auto rows = co_await api.wholeList(pullRoute(topic.ref) + u"/reviews/%1/comments"_s.arg(idOf(review)));
    // A review can be deleted between the two requests.
    if (!rows && rows.error().kind != Error::Kind::NotFound)
        co_return failure(rows);
    for (const QJsonObject &row : rows.value_or(QList<QJsonObject>()))
        comments.append(readInlineComment(row, review, topic.revision()));
    co_return comments;
}

void sortById(QList<InlineComment> &comments)
{
    std::ranges::sort(comments, {}, [](const InlineComment &onLine) { return onLine.comment.id; });
}

/// After a change of base, the next entry lists the commits anew as if they had been pushed.
void appendEvent(QList<TopicEvent> &events, const TopicEvent &event)
{
    const bool followsBaseChange =
        !events.isEmpty() && events.last().kind == TopicEvent::Kind::BaseChanged && events.last().id + 1 == event.id;
    if (followsBaseChange && event.kind == TopicEvent::Kind::Pushed)
        events.last().commits = event.commits.mid(event.commits.size() - 1);
    else
        events.append(event);
}

/// Fills in comments and events, and gives the summaries by review. The timeline is the only place where a summary
/// has an id, its latest text and the time of submission.
QHash<qint64, Comment> readTimeline(const QList<QJsonObject> &timeline, Discussion &discussion)
{
    QHash<qint64, Comment> summaries;
    for (const QJsonObject &entry : timeline) {
        if (entry["type"_L1] == "comment"_L1)
            discussion.comments.append(readComment(entry, Comment::Kind::Conversation));
        else if (entry["type"_L1] == "review"_L1)
            summaries.insert(entry["review_id"_L1].toInteger(), readComment(entry, Comment::Kind::ReviewSummary));
        else if (const auto event = readEvent(entry))
            appendEvent(discussion.events, *event);
    }
    return summaries;
}

Review readReview(const QJsonObject &json, Verdict verdict, const QHash<qint64, Comment> &summaries)
{
    Comment withoutEntry = readComment(json, Comment::Kind::ReviewSummary);
    // Review ids and comment ids are separate sequences.
    withoutEntry.id = -withoutEntry.id;
    withoutEntry.mayHaveReactions = false;
    // It is stored as it was sent, which can be a branch's name.
    const QString head = json["commit_id"_L1].toString();
    return {idOf(json),
            verdict,
            summaries.value(idOf(json), withoutEntry),
            json["dismissed"_L1].toBool(),
            json["stale"_L1].toBool(),
            isCommitId(head) ? head : QString()};
}

} // namespace

Task<Discussion> fetchDiscussion(RestApi api, Topic topic, User viewer)
{
    auto timelineTask = api.wholeList(issueRoute(topic.ref) + "/timeline"_L1);
    Result<QList<QJsonObject>> reviews;
    if (topic.pull)
        reviews = co_await api.wholeList(pullRoute(topic.ref) + "/reviews"_L1);
    if (!reviews)
        co_return failure(reviews);
    // A site administrator is shown everybody's pending reviews.
    reviews->removeIf([&](const QJsonObject &review) {
        const bool isOwnPending = review["state"_L1] == "PENDING"_L1 && readUser(review["user"_L1]).is(viewer.login);
        return !readVerdict(review) && !isOwnPending;
    });
    std::vector<Task<QList<InlineComment>>> commentTasks;
    commentTasks.reserve(reviews->size());
    for (const QJsonObject &review : std::as_const(*reviews))
        commentTasks.push_back(fetchReviewComments(api, topic, review));

    const auto timeline = co_await timelineTask;
    if (!timeline)
        co_return failure(timeline);
    Discussion discussion;
    const QHash<qint64, Comment> summaries = readTimeline(*timeline, discussion);

    for (qsizetype at = 0; at < reviews->size(); ++at) {
        const QJsonObject &review = reviews->at(at);
        auto comments = co_await commentTasks[at];
        if (!comments)
            co_return failure(comments);
        if (const auto verdict = readVerdict(review)) {
            discussion.reviews.append(readReview(review, *verdict, summaries));
            discussion.inlineComments += *comments;
        } else {
            sortById(*comments);
            discussion.pending = PendingReview{idOf(review), review["body"_L1].toString(), *comments};
        }
    }
    sortById(discussion.inlineComments);
    std::ranges::sort(discussion.reviews, {}, [](const Review &review) {
        return std::pair(review.summary.created, std::abs(review.summary.id));
    });
    co_return discussion;
}

} // namespace proofdeck::gitea
