#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/discussion.h"
#include "models/domain/draft.h"

namespace proofdeck {

/// Writing reviews, and answering and resolving their threads. `CommentsApi::discussion` reads them.
class ReviewsApi : public SubjectApi
{
public:
    /// Also publishes the viewer's pending review. Gives the review's id once the server confirms the verdict.
    /// A failure may leave some of the comments in a pending review.
    virtual Task<qint64> submitReview(const TopicRef &ref, const OutgoingReview &review) const = 0;
    virtual Task<> deletePendingReview(const TopicRef &ref, qint64 id) const = 0;
    /// Only with `Capabilities::deletesReviews`. Deletes a review that the viewer submitted, with its comments, and
    /// succeeds once it is seen to be gone.
    virtual Task<> deleteReview(const TopicRef &ref, qint64 id) const = 0;

    /// Only with `Capabilities::repliesToThreads`. Gives the reply's `forgeId`.
    virtual Task<qint64> reply(const TopicRef &ref, const Thread &thread, const QString &body) const = 0;
    /// Only with `Capabilities::resolvesThreads`. Safe to repeat.
    virtual Task<> setResolved(const TopicRef &ref, const Thread &thread, bool isResolved) const = 0;
};

} // namespace proofdeck
