#pragma once

#include "app/forge/rest/restapi.h"

namespace proofdeck::github {

/// The pull request in `json`, with the merge base that GitHub leaves out of it. That stays empty if the server will
/// not compare the two commits.
Task<Topic> readPullWithMergeBase(RestApi api, TopicRef ref, QJsonObject json);

} // namespace proofdeck::github
