#pragma once

#include "app/review/load/cachecodec.h"
#include "app/review/load/open.h"

#include <QFuture>

namespace proofdeck {

/// So that it opens at once next time, and without a network.
void cacheTopic(const Services &services, const ReviewSnapshot &snapshot, const DraftPlacements &placements = {});

void cacheReadingPlan(const Services &services, const ReviewSnapshot &snapshot, const ReadingPlan &plan);
/// For that very revision.
[[nodiscard]] std::optional<ReadingPlan> cachedReadingPlan(const Services &services, const Topic &topic);

[[nodiscard]] bool isCached(const Services &services, const TopicRef &ref);
/// Changes each time that the topic is cached.
[[nodiscard]] size_t cachedTopicStamp(const Services &services, const TopicRef &ref);
/// As it was last loaded, without its draft. It is read on another thread.
[[nodiscard]] QFuture<std::optional<OpenReview>> readCachedTopic(const Services &services, const TopicRef &ref);
/// The same as a task. Null if there is none.
Task<SnapshotPtr> recallSnapshot(const Services &services, const TopicRef &ref);
/// The topic and its first files, at once. Only a diff that takes long to read has them.
[[nodiscard]] std::optional<CachedOpening> cachedOpening(const Services &services, const TopicRef &ref);
/// What was read, with the draft as it is now.
[[nodiscard]] std::optional<OpenReview> withStoredDraft(const Services &services, std::optional<OpenReview> cached);
/// Without reading its diff.
[[nodiscard]] std::optional<Topic> cachedTopic(const Services &services, const TopicRef &ref);

/// `openTopic`, or what is cached if the server cannot be reached. The first of its warnings then says so.
Task<OpenReview> openOrRecall(Services services, ForgePtr forge, TopicRef ref);

} // namespace proofdeck
