#pragma once

#include "app/forge/gitea/giteaapi.h"
#include "models/domain/discussion.h"

namespace proofdeck::gitea {

/// Takes one request for the timeline, one for the reviews and one for each review that has line comments.
Task<Discussion> fetchDiscussion(GiteaApi api, Topic topic, User viewer);

} // namespace proofdeck::gitea
