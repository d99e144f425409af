#include "app/forge/gitea/giteaforge.h"
#include "app/forge/gitea/giteajson.h"
#include "app/forge/rest/restreviews.h"

#include <QSet>

namespace proofdeck::gitea {

namespace {

Task<qint64> postReview(RestApi api, TopicRef ref, Verdict verdict, QJsonObject review)
{
    const auto stored = co_await api.write("POST", pullRoute(ref) + "/reviews"_L1, review);
    if (!stored)
        co_return failure(stored);
    if (readVerdict(*stored) != verdict)
        co_return verdictMismatch(ref, *stored, verdict);
    co_return idOf(*stored);
}

Task<qint64> postReply(RestApi api, Features features, TopicRef ref, Thread thread, QString body)
{
    const Comment first = thread.comments.first();
    QJsonObject reply{{u"body"_s, body}};
    if (features.hasRepliesRoute)
        co_return co_await mapped(
            api.write("POST", pullRoute(ref) + u"/comments/%1/replies"_s.arg(first.forgeId), reply), idOf);

    // Forgejo adds it to the first comment's review, and joins it to a comment that is stored at the same place.
    const auto stored = co_await api.object(reviewCommentRoute(ref, first));
    if (!stored)
        co_return failure(stored);
    reply.insert(u"path"_s, stored->value("path"_L1));
    if (const int extra = stored->value("extra_lines_count"_L1).toInt(); extra > 0)
        reply.insert(u"extra_lines_count"_s, extra);
    const int oldLine = stored->value("original_position"_L1).toInt();
    if (oldLine == 0)
        reply.insert(u"new_position"_s, stored->value("position"_L1));
    else // An old line is traced anew from the merge base, so it takes its number there.
        reply.insert(u"old_position"_s,
                     features.tracesLines && !thread.placement.isOutdated() ? thread.placement.range.first : oldLine);
    co_return co_await mapped(api.write("POST", pullRoute(ref) + u"/reviews/%1/comments"_s.arg(first.reviewId), reply),
                              idOf);
}

Task<> writeResolved(RestApi api, TopicRef ref, Thread thread, bool isResolved)
{
    // Comments that we join by their line are a thread per review to the server, each with its own first comment.
    QSet<qint64> reviews;
    for (const Comment &comment : std::as_const(thread.comments)) {
        if (comment.kind != Comment::Kind::Inline || reviews.contains(comment.reviewId))
            continue;
        reviews.insert(comment.reviewId);
        const QString route = repoRoute(ref.repo) + u"/pulls/comments/%1/"_s.arg(comment.forgeId)
            + (isResolved ? "resolve"_L1 : "unresolve"_L1);
        if (const auto done = co_await api.write("POST", route); !done)
            co_return failure(done);
    }
    co_return Result<>();
}

class GiteaReviews final : public RestReviews
{
public:
    explicit GiteaReviews(const Backend &backend) : RestReviews(backend.api), m_features(backend.features) {}

    Task<qint64> submitReview(const TopicRef &ref, const OutgoingReview &review) const override
    {
        return postReview(api(), ref, review.verdict, writeReview(review, m_features.tracesLines));
    }

    Task<qint64> reply(const TopicRef &ref, const Thread &thread, const QString &body) const override
    {
        return postReply(api(), m_features, ref, thread, body);
    }

    Task<> setResolved(const TopicRef &ref, const Thread &thread, bool isResolved) const override
    {
        return writeResolved(api(), ref, thread, isResolved);
    }

private:
    Features m_features;
};

} // namespace

std::unique_ptr<ReviewsApi> createReviews(const Backend &backend)
{
    return std::make_unique<GiteaReviews>(backend);
}

} // namespace proofdeck::gitea
