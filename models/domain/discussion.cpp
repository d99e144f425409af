#include "models/domain/discussion.h"

#include <algorithm>

namespace proofdeck {

Comment openingPost(const Topic &topic)
{
    return {0, Comment::Kind::OpeningPost, topic.author, topic.body, topic.created, topic.url};
}

QList<Review> standingVerdicts(const QList<Review> &reviews)
{
    QList<Review> standing;
    for (const Review &review : reviews) {
        if (review.verdict == Verdict::Comment)
            continue;
        standing.removeIf([&](const Review &other) { return other.summary.author.is(review.summary.author.login); });
        if (!review.dismissed)
            standing.append(review);
    }
    return standing;
}

QList<Comment> allComments(const Topic &topic, const Discussion &discussion)
{
    QList<Comment> comments = QList{openingPost(topic)} + discussion.comments;
    for (const InlineComment &onLine : discussion.inlineComments)
        comments.append(onLine.comment);
    for (const Review &review : discussion.reviews)
        comments.append(review.summary);
    return comments;
}

std::optional<Comment> findComment(const Topic &topic, const Discussion &discussion, qint64 id)
{
    const QList<Comment> comments = allComments(topic, discussion);
    const auto found = std::ranges::find(comments, id, &Comment::id);
    return found == comments.end() ? std::nullopt : std::optional(*found);
}

QString commentFragment(const QString &link)
{
    static const QRegularExpression fragment(uR"(#((?:issuecomment-|pullrequestreview-|(?:discussion_)?r)\d+)\b)"_s);
    const QString found = fragment.match(link).captured(1);
    // GitHub's Files tab shortens it.
    return found.startsWith(u'r') ? "discussion_"_L1 + found : found;
}

std::optional<EntryId> findEntry(const Discussion &discussion, const QList<Thread> &threads, const QString &fragment)
{
    const auto isIt = [&](const Comment &comment) {
        return !fragment.isEmpty() && !comment.partOf && comment.url.fragment() == fragment;
    };
    for (const Thread &thread : threads) {
        if (std::ranges::any_of(thread.comments, isIt))
            return EntryId{EntryId::Kind::Thread, thread.id()};
    }
    if (const auto review = std::ranges::find_if(discussion.reviews, isIt, &Review::summary);
        review != discussion.reviews.end())
        return EntryId{EntryId::Kind::Review, review->id};
    const auto comment = std::ranges::find_if(discussion.comments, isIt);
    return comment == discussion.comments.end() ? std::nullopt
                                                : std::optional(EntryId{EntryId::Kind::Comment, comment->id});
}

const Thread *findThread(const QList<Thread> &threads, qint64 commentId)
{
    for (const Thread &thread : threads) {
        if (std::ranges::find(thread.comments, commentId, &Comment::id) != thread.comments.end())
            return &thread;
    }
    return nullptr;
}

} // namespace proofdeck
