#pragma once

#include "app/store/topicstore.h"
#include "models/domain/merge.h"

namespace proofdeck {

/// The one merge that an account can have under way on a pull request.
class MergeStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    [[nodiscard]] Result<std::optional<PlannedMerge>> load() const;
    Result<> save(const PlannedMerge &merge) const;
    /// Fails as `Cancelled` if what is stored is no longer `before`.
    Result<> replace(const PlannedMerge &before, const PlannedMerge &after) const;
    Result<> remove() const;
};

} // namespace proofdeck
