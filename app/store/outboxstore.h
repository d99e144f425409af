#pragma once

#include "app/store/topicstore.h"
#include "models/domain/draft.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// A review that was submitted without a connection. Its text stays in the draft.
struct QueuedReview
{
    Verdict verdict = Verdict::Comment;
    /// The `fingerprintOfReview` of the draft as it was submitted.
    QString draft;
    /// What the reviewer saw.
    Revision revision;
    bool unplacedToSummary = false;
    /// Why it was held back. Such a review is not tried again.
    QString problem;

    [[nodiscard]] bool isWaiting() const { return problem.isEmpty(); }
    bool operator==(const QueuedReview &) const = default;
};

/// Of its summary and its written comments.
[[nodiscard]] QString fingerprintOfReview(const ReviewDraft &draft);

/// The one review that an account can have waiting on a topic. It also goes when its draft is discarded.
class OutboxStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    [[nodiscard]] Result<std::optional<QueuedReview>> load() const;
    Result<> save(const QueuedReview &review) const;
    /// Does nothing if `review` was cancelled or replaced meanwhile.
    Result<> holdBack(const QueuedReview &review, const QString &problem) const;
    /// Whichever there is.
    Result<> remove() const;
    /// Only a review that says this, on this head.
    Result<> removeSent(Verdict verdict, const QString &draft, const QString &head) const;
};

} // namespace proofdeck
