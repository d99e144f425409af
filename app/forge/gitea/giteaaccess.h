#pragma once

#include "app/forge/restapi.h"
#include "models/domain/topic.h"

/// What a token may do.
namespace proofdeck::gitea {

[[nodiscard]] QStringList neededScopes();

Task<User> fetchViewer(RestApi api);
Task<User> checkToken(RestApi api);

Task<User> fetchCommitter(RestApi api);
Task<bool> hasWriteAccess(RestApi api, RepoRef repo, QString login);

} // namespace proofdeck::gitea
