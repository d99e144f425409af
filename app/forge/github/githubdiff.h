#pragma once

#include "app/forge/restapi.h"
#include "models/domain/topic.h"

namespace proofdeck::github {

/// As `Forge::diff`. GitHub refuses a diff of over 300 files or 20,000 lines; it is then put together from the list of
/// files, or made by git if that list has gaps.
/// `readTopic` is called only if git has to make it.
Task<int> fetchDiff(RestApi api, TopicRef ref, ByteSink sink, std::function<Task<Topic>()> readTopic);

} // namespace proofdeck::github
