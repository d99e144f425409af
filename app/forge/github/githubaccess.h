#pragma once

#include "app/forge/restapi.h"
#include "models/domain/topic.h"

/// Who a token or an app is, and what it may do.
namespace proofdeck::github {

/// With the private address that GitHub links commits by.
Task<User> fetchIdentity(RestApi api);
Task<User> checkToken(RestApi api);
Task<bool> hasWriteAccess(RestApi api, RepoRef repo, QString login);

} // namespace proofdeck::github
