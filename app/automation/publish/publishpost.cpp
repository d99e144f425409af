#include "app/automation/publish/publishaction.h"

#include "app/review/load/forgereader.h"
#include "app/review/load/snapshotload.h"
#include "app/review/place.h"
#include "app/review/send/comments.h"
#include "app/review/send/submit.h"
#include "models/domain/basechange.h"
#include "models/rules/forecaster.h"

namespace proofdeck {

namespace {

Task<QUrl> addressOf(Task<Receipt> posting)
{
    return mapped(std::move(posting), &Receipt::url);
}

std::optional<Comment> findEarlierPost(const Publication &item, const ReviewSnapshot &snapshot)
{
    for (const Entry &entry : entriesOf(snapshot)) {
        if (item.isOwnPost(entry.comment.author, entry.comment.body))
            return entry.comment;
    }
    return std::nullopt;
}

/// A person may have reworded the proposal after an attempt that did arrive.
Task<QUrl> updateEarlierPost(Publication item, SnapshotPtr snapshot, Comment post)
{
    const QString body = item.marked(item.proposal.body());
    if (!item.proposal.isAmended || post.body == body)
        co_return post.url;
    co_return co_await addressOf(editComment(item.poster.services, snapshot, post.id, body, {}));
}

Task<QUrl> postAtPlace(Publication item, PostPlace place, QString body)
{
    const auto snapshot = co_await loadSnapshot(item.poster.forge, item.run.ref);
    if (!snapshot)
        co_return failure(snapshot);
    if (const auto earlier = findEarlierPost(item, **snapshot))
        co_return co_await updateEarlierPost(item, *snapshot, *earlier);

    // A thread that was deleted meanwhile leaves the conversation as the only place.
    if (!place.threadId || !findThread((*snapshot)->threads, *place.threadId))
        co_return co_await addressOf(postComment(item.poster.services, item.run.ref, item.marked(body), {}));
    co_return co_await addressOf(postInThread(item.poster.services, *snapshot, *place.threadId, item.marked(body)));
}

/// The review's verdict and summary. A verdict that must not count becomes a sentence of the summary.
ReviewPlan planAgentReview(const Publication &item, const ProposedReview &review, const ReviewSnapshot &snapshot)
{
    ReviewPlan plan{
        .verdict = review.verdict, .summary = review.summary, .unplacedToSummary = true, .isOfDraft = false};
    if (plan.verdict == Verdict::Approve && snapshot.topic.revision().head != item.run.head) {
        plan.verdict = Verdict::Comment;
        plan.summary +=
            u"\n\nThis would have approved %1, but there was a push meanwhile."_s.arg(shortCommit(item.run.head));
    }
    if (plan.verdict == Verdict::Approve && hasBaseChangedSince(snapshot.discussion, item.run.created)) {
        plan.verdict = Verdict::Comment;
        plan.summary += u"\n\nThis would have been an approval, but the base branch was changed meanwhile."_s;
    }
    // A verdict under the user's account would count as theirs.
    if (plan.verdict != Verdict::Comment && !item.poster.isAgent()) {
        plan.summary += u"\n\nIts verdict would be %1."_s.arg(verdictName(plan.verdict));
        plan.verdict = Verdict::Comment;
    }
    plan.summary = item.marked(plan.summary.trimmed());
    return plan;
}

} // namespace

Task<QUrl> publishAction(Publication item, ProposedEdit edit)
{
    const auto snapshot = co_await loadSnapshot(item.poster.forge, item.run.ref);
    if (!snapshot)
        co_return failure(snapshot);
    // The comment keeps its own mark. If it is gone, `editComment` says so.
    const Comment before = findComment((*snapshot)->topic, (*snapshot)->discussion, edit.commentId).value_or(Comment());
    const AgentMark mark = readAgentMark(before.body).value_or(AgentMark());
    const QString body = item.poster.signedPost(edit.body, mark, item.run.agent);
    co_return co_await addressOf(editComment(item.poster.services, *snapshot, edit.commentId, body, {}));
}

Task<QUrl> publishAction(Publication item, ProposedReview review)
{
    const auto loaded = co_await loadSnapshot(item.poster.forge, item.run.ref);
    if (!loaded)
        co_return failure(loaded);
    const SnapshotPtr &snapshot = *loaded;
    if (const auto earlier = findEarlierPost(item, *snapshot))
        co_return co_await updateEarlierPost(item, snapshot, *earlier);

    QList<LineAnchor> anchors;
    for (const DraftComment &comment : std::as_const(review.comments))
        anchors.append(comment.anchor);
    const auto placements = co_await placeAnchors(forgeFiles(item.poster.forge, snapshot->topic.ref.repo),
                                                  snapshot->topic.revision(), snapshot->diff, anchors);
    if (!placements)
        co_return failure(placements);
    ReviewPlan plan = planAgentReview(item, review, *snapshot);
    for (qsizetype at = 0; at < anchors.size(); ++at) {
        plan.comments.append({review.comments[at], placements->at(at)});
        plan.comments.last().comment.agent = item.poster.isAgent() ? QString() : item.run.agent;
    }
    co_return co_await addressOf(submitReview(item.poster.services, snapshot, plan));
}

Task<QUrl> publishAction(Publication item, ProposedComment comment)
{
    return postAtPlace(std::move(item), comment.place, comment.body);
}

Task<QUrl> publishAction(Publication item, ProposedReply reply)
{
    return postAtPlace(std::move(item), reply.place, reply.body);
}

} // namespace proofdeck
