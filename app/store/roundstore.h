#pragma once

#include "app/store/topicstore.h"
#include "models/domain/round.h"

namespace proofdeck {

/// The submitted rounds of one checkout's branch, or of one patch file.
class RoundStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    /// Oldest first.
    [[nodiscard]] Result<QList<Round>> load() const;
    /// Its id and number are given here.
    Result<> add(const Round &round) const;
};

} // namespace proofdeck
