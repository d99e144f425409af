#pragma once

#include "app/forge/restapi.h"
#include "models/domain/discussion.h"

namespace proofdeck::gitea {

/// Takes one request for the timeline, one for the reviews and one for each review that has line comments.
Task<Discussion> fetchDiscussion(RestApi api, Topic topic, User viewer);

} // namespace proofdeck::gitea
