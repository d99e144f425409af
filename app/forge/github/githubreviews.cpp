#include "app/forge/github/githubdiscussion.h"
#include "app/forge/github/githubforge.h"
#include "app/forge/github/githubgraphql.h"
#include "app/forge/github/githubjson.h"
#include "app/forge/rest/restposts.h"
#include "app/forge/rest/restreviews.h"

#include <QRegularExpression>

#include <algorithm>

namespace proofdeck::github {

namespace {

/// GitHub does not say which file's diff is too large for a comment, but lists such a file without its patch.
Task<qint64> explainLargeFiles(RestApi api, TopicRef ref, OutgoingReview review, Error refusal)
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

/// GitHub refuses a review while one is pending, so that one is published as it stands, or deleted if it is empty.
Task<> clearPendingReview(RestApi api, TopicRef ref)
{
    const auto reviews = co_await api.pagedList(pullRoute(ref) + "/reviews"_L1);
    if (!reviews)
        co_return failure(reviews);
    const auto found = std::ranges::find_if(*reviews, isPending);
    if (found == reviews->end())
        co_return Result<>();
    const auto pending = co_await fetchPending(api, ref, {}, *found);
    if (!pending)
        co_return failure(pending);

    const QString route = reviewRoute(ref, pending->id);
    if (pending->isEmpty())
        co_return co_await withoutValue(api.write("DELETE", route));
    const QJsonObject event{{u"event"_s, u"COMMENT"_s}, {u"body"_s, pending->body}};
    co_return co_await withoutValue(api.write("POST", route + "/events"_L1, event));
}

/// One request takes a review with its comments on lines, but none on a file. With those, the review stays pending
/// until they have been added.
Task<QJsonObject> writeWholeReview(RestApi api, TopicRef ref, OutgoingReview review)
{
    const auto isOnFile = [](const OutgoingComment &comment) { return comment.range.isWholeFile(); };
    const QString route = pullRoute(ref) + "/reviews"_L1;
    OutgoingReview onLines = review;
    if (onLines.comments.removeIf(isOnFile) == 0)
        co_return co_await api.write("POST", route, writeReview(review));

    QJsonObject json = writeReview(onLines);
    const QJsonObject event{{u"event"_s, json.take("event"_L1)}, {u"body"_s, json.take("body"_L1)}};
    const auto pending = co_await api.write("POST", route, json);
    if (!pending)
        co_return pending;
    for (const OutgoingComment &comment : std::as_const(review.comments)) {
        if (!isOnFile(comment))
            continue;
        const auto added = co_await addFileThread(api, ref.repo, pending->value("node_id"_L1).toString(),
                                                  comment.range.path, comment.body);
        if (!added) {
            // Should this fail too, the next look clears up what is left.
            const auto removed = co_await api.write("DELETE", reviewRoute(ref, idOf(*pending)));
            if (!removed || added.error().isOutage() || added.error().isDenial())
                co_return failure(added);
            co_return failure(Error::Kind::Refused, added.error().message,
                              Tr::tr("Nothing was posted. Send it again."));
        }
    }
    co_return co_await api.write("POST", reviewRoute(ref, idOf(*pending)) + "/events"_L1, event);
}

Task<qint64> postReview(RestApi api, TopicRef ref, OutgoingReview review)
{
    if (const auto cleared = co_await clearPendingReview(api, ref); !cleared)
        co_return failure(cleared);
    const auto stored = co_await writeWholeReview(api, ref, review);
    static const QRegularExpression tooLarge(u"diff (is )?too large"_s, QRegularExpression::CaseInsensitiveOption);
    if (!stored && stored.error().message.contains(tooLarge))
        co_return co_await explainLargeFiles(api, ref, review, stored.error());
    if (!stored)
        co_return failure(stored);
    if (readReviewState(stored->value("state"_L1)) != review.verdict)
        co_return verdictMismatch(ref, *stored, review.verdict);
    co_return idOf(*stored);
}

Task<qint64> explainPendingReview(Task<qint64> replying)
{
    const auto id = co_await replying;
    if (!id && id.error().kind == Error::Kind::Refused && id.error().message.contains("pending review"_L1))
        co_return failure(Error::Kind::PendingReview, Tr::tr("You cannot reply while you have a review pending."),
                          Tr::tr("Publish it with your next review, or discard it in the browser."));
    co_return id;
}

class GitHubReviews final : public RestReviews
{
public:
    explicit GitHubReviews(const Backend &backend) : RestReviews(backend.api), m_capabilities(backend.capabilities) {}

    Task<qint64> submitReview(const TopicRef &ref, const OutgoingReview &review) const override
    {
        return postReview(api(), ref, review);
    }

    Task<qint64> reply(const TopicRef &ref, const Thread &thread, const QString &body) const override
    {
        const QString route = pullRoute(ref) + u"/comments/%1/replies"_s.arg(thread.comments.first().forgeId);
        return explainPendingReview(mapped(writePost(api(), m_capabilities, "POST", route, {{u"body"_s, body}}), idOf));
    }

    Task<> setResolved(const TopicRef &ref, const Thread &thread, bool isResolved) const override
    {
        return setThreadResolved(api(), ref, thread.comments.first().forgeId, isResolved);
    }

private:
    Capabilities m_capabilities;
};

} // namespace

std::unique_ptr<ReviewsApi> createReviews(const Backend &backend)
{
    return std::make_unique<GitHubReviews>(backend);
}

} // namespace proofdeck::github
