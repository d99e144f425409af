#pragma once

#include "app/forge/api/commentsapi.h"
#include "app/forge/rest/restapi.h"
#include "models/domain/discussion.h"

namespace proofdeck::gitea {

/// Reads the timeline and the reviews, and takes one more request for each review that has line comments.
[[nodiscard]] BegunDiscussion beginDiscussion(const RestApi &api, const TopicRef &ref, bool mayBePull,
                                              bool tracesLines);

} // namespace proofdeck::gitea
