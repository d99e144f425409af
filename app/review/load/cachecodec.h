#pragma once

#include "models/code/readingorder.h"
#include "models/diff/versions.h"
#include "models/domain/draft.h"
#include "models/domain/inbox.h"

// Values as bytes for the cache. Bytes that another format wrote read as absent.

namespace proofdeck {

/// Without its diff, which outlasts many of these.
struct CachedTopic
{
    ReviewSnapshot snapshot;
    DraftPlacements placements;
};

/// What a large pull request shows while the rest of it is being read.
struct CachedOpening
{
    Topic topic;
    QList<FilePtr> files;
};

/// For `CachedTopic`, `CachedOpening`, `Diff`, `Comparison`, `ReadingPlan` and `Inbox`.
template<typename T>
[[nodiscard]] QByteArray encodeForCache(T value);
template<typename T>
[[nodiscard]] std::optional<T> decodeFromCache(const std::optional<QByteArray> &bytes);

} // namespace proofdeck
