#pragma once

#include "app/forge/restapi.h"
#include "models/domain/discussion.h"
#include "models/domain/draft.h"

namespace proofdeck::github {

Task<Discussion> fetchDiscussion(RestApi api, Topic topic);

/// GitHub refuses a review while one is pending, so that one is first published as it stands, or deleted if it is
/// empty.
Task<qint64> postReview(RestApi api, TopicRef ref, OutgoingReview review);

} // namespace proofdeck::github
