#pragma once

#include "app/forge/rest/restapi.h"
#include "models/domain/topic.h"

namespace proofdeck::github {

/// As `PullsApi::diff`. GitHub refuses a diff of over 300 files or 20,000 lines; it is then put together from the list
/// of files, or made by git if that list has gaps.
Task<int> fetchDiff(RestApi api, TopicRef ref, ByteSink sink);
Task<> fetchPlainDiff(const RestApi &api, const TopicRef &ref, ByteSink sink);

} // namespace proofdeck::github
