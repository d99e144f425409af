#pragma once

#include "app/forge/restapi.h"
#include "app/forge/serverprofile.h"
#include "models/domain/discussion.h"

/// What Forgejo and later versions of Gitea can do with a thread.
namespace proofdeck::gitea {

/// From version 15, Forgejo traces a commented line back to the commit that made it.
[[nodiscard]] bool tracesLines(const ServerProfile &profile);
/// From version 16, a comment on Forgejo can span lines.
[[nodiscard]] bool takesRanges(const ServerProfile &profile);

/// Forgejo's route for one comment on a line.
[[nodiscard]] QString reviewCommentRoute(const TopicRef &ref, const Comment &comment);

Task<qint64> postReply(RestApi api, ServerProfile profile, TopicRef ref, Thread thread, QString body);
Task<> setResolved(RestApi api, TopicRef ref, Thread thread, bool isResolved);

} // namespace proofdeck::gitea
