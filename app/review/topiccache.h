#pragma once

#include "app/review/open.h"

namespace proofdeck {

/// So that it opens at once next time, and without a network.
void cacheTopic(const Services &services, const PullSnapshot &snapshot, const DraftPlacements &placements = {});

/// As it was last loaded, with the draft as it is now. Makes no request.
[[nodiscard]] std::optional<OpenTopic> openCachedTopic(const Services &services, const TopicRef &ref);
/// Without reading its diff.
[[nodiscard]] std::optional<Topic> cachedTopic(const Services &services, const TopicRef &ref);

/// `openTopic`, or what is cached if the server cannot be reached. The first of its warnings then says so.
Task<OpenTopic> openOrRecall(Services services, ForgePtr forge, TopicRef ref);

} // namespace proofdeck
