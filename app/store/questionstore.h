#pragma once

#include "app/store/topicstore.h"
#include "models/domain/question.h"

namespace proofdeck {

/// The private questions on one review.
class QuestionStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    /// Oldest first.
    [[nodiscard]] Result<QList<Question>> load() const;
    /// Gives its id.
    Result<qint64> add(const Question &question) const;
    Result<> setRun(qint64 id, qint64 runId) const;
    Result<> remove(qint64 id) const;
};

} // namespace proofdeck
