#pragma once

#include "app/store/topicstore.h"
#include "models/domain/topic.h"
#include "models/domain/verdict.h"

namespace proofdeck {

/// A review that was submitted without a connection. Its text stays in the draft.
struct QueuedReview
{
    Verdict verdict = Verdict::Comment;
    /// A fingerprint of the draft as it was submitted.
    QString draft;
    /// What the reviewer saw.
    Revision revision;
    bool misfitsToSummary = false;
    /// Why it was held back. Such a review is not tried again.
    QString problem;

    [[nodiscard]] bool isWaiting() const { return problem.isEmpty(); }
    bool operator==(const QueuedReview &) const = default;
};

/// The one review that an account can have waiting on a topic. It also goes when its draft is sent or discarded.
class OutboxStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    [[nodiscard]] Result<std::optional<QueuedReview>> load() const;
    Result<> save(const QueuedReview &review) const;
    /// Does nothing if the review was cancelled meanwhile.
    Result<> holdBack(const QString &problem) const;
    Result<> remove() const;
};

} // namespace proofdeck
