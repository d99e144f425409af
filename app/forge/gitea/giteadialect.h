#pragma once

#include "app/forge/rest/restapi.h"
#include "app/forge/serverprofile.h"
#include "models/domain/capabilities.h"

namespace proofdeck::gitea {

/// A server may be set to give fewer rows to a page.
inline constexpr Paging paging{"limit"_L1, 50, Paging::End::TotalReached};

/// What differs between Gitea and Forgejo and their versions, and concerns only this backend.
struct Features
{
    /// A commented line is traced back to the commit that made it.
    bool tracesLines = false;
    bool hasRepliesRoute = false;
    /// A comment on a line is deleted under its review.
    bool hasReviewCommentRoute = false;
    /// The search in all repositories takes `created_by`.
    bool searchesByAuthor = false;
    /// For the jobs of Actions and their logs.
    bool hasJobRoutes = false;
    /// The query that sorts repositories by their last change. Empty if there is none.
    QString latestRepositoriesFirst;
};

[[nodiscard]] Features featuresOf(const ServerProfile &profile);
[[nodiscard]] Capabilities capabilitiesOf(const ServerProfile &profile);

/// For `HttpDialect`.
[[nodiscard]] std::optional<Error> explainFailure(const QUrl &url, const HttpReply &reply, bool hasToken);

/// Forgejo's route for one comment on a line.
[[nodiscard]] QString reviewCommentRoute(const TopicRef &ref, const Comment &comment);

} // namespace proofdeck::gitea
