#pragma once

#include "app/forge/rest/restapi.h"

#include <vector>

namespace proofdeck::gitea {

/// Reads the line comments of a pull request's reviews. That takes a request for each review, and several run at once.
class ReviewCommentReader
{
public:
    using Ptr = std::shared_ptr<ReviewCommentReader>;
    using RowsByReview = QHash<qint64, QList<QJsonObject>>;

    ReviewCommentReader(const RestApi &api, const TopicRef &ref);

    /// Gitea takes long to list many reviews, while the timeline names them at once. So this begins with those, unless
    /// they are few or `read` has been called.
    void readAhead(const QList<QJsonObject> &timeline);
    /// `reviews` are rows of the list. One that was deleted after it was listed is absent from the result.
    static Task<RowsByReview> read(Ptr reader, QList<QJsonObject> reviews);

private:
    struct Queue;

    void start(const QList<qint64> &reviews);
    static QCoro::Task<> workThrough(std::shared_ptr<Queue> queue);
    /// Asks for those that have not been asked for, and waits for all replies.
    static Task<> fetch(Ptr reader, QList<qint64> reviews);

    std::shared_ptr<Queue> m_queue;
    std::vector<QCoro::Task<>> m_workers;
};

} // namespace proofdeck::gitea
