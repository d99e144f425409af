#pragma once

#include "app/forge/rest/restapi.h"
#include "models/domain/discussion.h"

namespace proofdeck::github {

Task<Discussion> fetchDiscussion(RestApi api, Topic topic);

/// Only its author is shown one.
[[nodiscard]] bool isPending(const QJsonObject &review);
Task<PendingReview> fetchPending(const RestApi &api, const TopicRef &ref, const Revision &now,
                                 const QJsonObject &review);

} // namespace proofdeck::github
