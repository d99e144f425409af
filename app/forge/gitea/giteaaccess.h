#pragma once

#include "app/forge/gitea/giteaapi.h"
#include "models/domain/topic.h"

/// What a token may do, and why something is out of its reach.
namespace proofdeck::gitea {

[[nodiscard]] QStringList neededScopes();

Task<User> fetchViewer(GiteaApi api);
Task<User> checkToken(GiteaApi api);

/// Gitea answers 404 alike for a wrong server, a missing or private repository and a missing number. Tells which.
QCoro::Task<Error> explainMissingTopic(GiteaApi api, TopicRef ref);

Task<User> fetchCommitter(GiteaApi api);
Task<bool> hasWriteAccess(GiteaApi api, RepoRef repo, QString login);

} // namespace proofdeck::gitea
