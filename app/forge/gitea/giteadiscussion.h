#pragma once

#include "app/forge/rest/restapi.h"
#include "models/domain/discussion.h"

namespace proofdeck::gitea {

/// Reads the timeline and the reviews, and takes one more request for each review that has line comments.
Task<Discussion> fetchDiscussion(RestApi api, Topic topic, User viewer, bool tracesLines);

} // namespace proofdeck::gitea
