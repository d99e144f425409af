#include "app/forge/gitea/giteadiscussion.h"

#include "app/forge/gitea/giteajson.h"
#include "app/forge/gitea/giteareviewcomments.h"
#include "app/forge/gitea/giteatimeline.h"
#include "app/git/git.h"

namespace proofdeck::gitea {

namespace {

/// By review. One that was deleted after it was listed is absent.
Task<QHash<qint64, QList<InlineComment>>> fetchReviewComments(RestApi api, ReviewCommentReader::Ptr reader,
                                                              Revision revision, QList<QJsonObject> reviews,
                                                              bool tracesLines)
{
    constexpr int mostWithoutPause = 500;
    const auto rows = co_await ReviewCommentReader::read(reader, reviews);
    if (!rows)
        co_return failure(rows);
    QHash<qint64, QList<InlineComment>> comments;
    int count = 0;
    for (const QJsonObject &review : std::as_const(reviews)) {
        if (rows->contains(idOf(review)))
            comments.insert(idOf(review), {});
        for (const QJsonObject &row : rows->value(idOf(review))) {
            comments[idOf(review)].append(readInlineComment(row, review, revision, tracesLines));
            if (++count % mostWithoutPause == 0)
                std::ignore = co_await sleepFor(api.client().connection().network, {});
        }
    }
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

Task<Discussion> finishDiscussion(RestApi api, Topic topic, User viewer, bool tracesLines, Task<CountedList> listTask,
                                  Task<QList<QJsonObject>> probeTask, ReviewCommentReader::Ptr reader)
{
    Result<CountedList> listed;
    if (topic.pull)
        listed = co_await listTask;
    if (!listed)
        co_return failure(listed);

    // A site administrator is shown everybody's pending reviews.
    QList<QJsonObject> reviews = listed->rows;
    reviews.removeIf([&](const QJsonObject &review) {
        const bool isOwnPending = review["state"_L1] == "PENDING"_L1 && readUser(review["user"_L1]).is(viewer.login);
        return !readVerdict(review) && !isOwnPending;
    });
    auto commentsTask = fetchReviewComments(api, reader, topic.revision(), reviews, tracesLines);

    const auto probed = co_await probeTask;
    if (!probed)
        co_return failure(probed);
    const auto timeline = co_await completeTimeline(api, topic.ref, *probed, *listed);
    if (!timeline)
        co_return failure(timeline);
    const auto commentsByReview = co_await commentsTask;
    if (!commentsByReview)
        co_return failure(commentsByReview);

    Discussion discussion;
    const QHash<qint64, Comment> summaries = readTimeline(*timeline, discussion);
    for (const QJsonObject &review : std::as_const(reviews)) {
        if (!commentsByReview->contains(idOf(review)))
            continue;
        QList<InlineComment> comments = commentsByReview->value(idOf(review));
        if (const auto verdict = readVerdict(review)) {
            discussion.reviews.append(readReview(review, *verdict, summaries));
            discussion.inlineComments += comments;
        } else {
            sortById(comments);
            discussion.pending = PendingReview{idOf(review), review["body"_L1].toString(), comments};
        }
    }
    sortById(discussion.inlineComments);
    std::ranges::sort(discussion.reviews, {}, [](const Review &review) {
        return std::pair(review.summary.created, std::abs(review.summary.id));
    });
    co_return discussion;
}

} // namespace

BegunDiscussion beginDiscussion(const RestApi &api, const TopicRef &ref, bool mayBePull, bool tracesLines)
{
    auto listTask =
        mayBePull ? fetchCountedList(api, pullRoute(ref) + "/reviews"_L1) : readyTask<CountedList>(CountedList());
    const auto reader = std::make_shared<ReviewCommentReader>(api, ref);
    auto probeTask = mapped(probeTimeline(api, ref), [reader](const QList<QJsonObject> &timeline) {
        reader->readAhead(timeline);
        return timeline;
    });
    return [api, tracesLines, reader, listTask = std::move(listTask),
            probeTask = std::move(probeTask)](const Topic &topic, const User &viewer) mutable {
        return finishDiscussion(api, topic, viewer, tracesLines, std::move(listTask), std::move(probeTask), reader);
    };
}

} // namespace proofdeck::gitea
