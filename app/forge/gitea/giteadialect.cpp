#include "app/forge/gitea/giteadialect.h"

#include "app/forge/http/httperrors.h"

#include <QRegularExpression>

namespace proofdeck::gitea {

Features featuresOf(const ServerProfile &profile)
{
    if (profile.kind != ServerProfile::Kind::Forgejo)
        return {.hasRepliesRoute = profile.hasRepliesRoute, .searchesByAuthor = true, .hasJobRoutes = true};
    return {.tracesLines = profile.majorVersion() >= 15,
            .hasRepliesRoute = profile.hasRepliesRoute,
            .hasReviewCommentRoute = true,
            .latestRepositoriesFirst = u"order_by=recentupdate"_s};
}

Capabilities capabilitiesOf(const ServerProfile &profile)
{
    // A setting of the server, which no route tells.
    constexpr int usualLongestRange = 50;
    const bool isForgejo = profile.kind == ServerProfile::Kind::Forgejo;
    const bool takesRanges = isForgejo && profile.majorVersion() >= 16;
    return {.longestRange = takesRanges ? usualLongestRange : 1,
            .repliesToThreads = profile.hasRepliesRoute || isForgejo,
            .resolvesThreads = profile.hasResolveRoute,
            .deletesReviews = true,
            .anchorsToReviewedCommit = featuresOf(profile).tracesLines};
}

std::optional<Error> explainFailure(const QUrl &url, const HttpReply &reply, bool hasToken)
{
    if (reply.status != 403 || !hasToken)
        return std::nullopt;
    static const QRegularExpression scope(uR"(scope.*?\[((?:read|write):\w+))"_s);
    const auto missing = scope.match(reasonIn(reply.body));
    if (!missing.hasMatch())
        return std::nullopt;
    return Error{Error::Kind::SignInNeeded,
                 Tr::tr("Your token for %1 lacks the scope %2.").arg(hostOf(url), missing.captured(1)),
                 Tr::tr("Create a token that has it, and sign in again.")};
}

QString reviewCommentRoute(const TopicRef &ref, const Comment &comment)
{
    return reviewRoute(ref, comment.reviewId) + "/comments/"_L1 + QString::number(comment.forgeId);
}

} // namespace proofdeck::gitea
