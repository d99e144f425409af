#include "app/forge/gitea/giteathreads.h"

#include "app/forge/forgejson.h"

namespace proofdeck::gitea {

bool tracesLines(const ServerProfile &profile)
{
    return profile.kind == ServerProfile::Kind::Forgejo && profile.majorVersion() >= 15;
}

bool takesRanges(const ServerProfile &profile)
{
    return profile.kind == ServerProfile::Kind::Forgejo && profile.majorVersion() >= 16;
}

QString reviewCommentRoute(const TopicRef &ref, const Comment &comment)
{
    return pullRoute(ref) + u"/reviews/%1/comments/%2"_s.arg(comment.reviewId).arg(comment.forgeId);
}

Task<qint64> postReply(RestApi api, ServerProfile profile, TopicRef ref, Thread thread, QString body)
{
    const Comment first = thread.comments.first();
    QJsonObject reply{{u"body"_s, body}};
    if (profile.hasRepliesRoute)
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
                     tracesLines(profile) && !thread.placement.isOutdated() ? thread.placement.range.first : oldLine);
    co_return co_await mapped(api.write("POST", pullRoute(ref) + u"/reviews/%1/comments"_s.arg(first.reviewId), reply),
                              idOf);
}

Task<> setResolved(RestApi api, TopicRef ref, Thread thread, bool isResolved)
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

} // namespace proofdeck::gitea
