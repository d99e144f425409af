#include "app/forge/gitea/giteareviewcomments.h"

#include "app/forge/gitea/giteajson.h"
#include "app/forge/gitea/giteapaging.h"

#include <QMap>
#include <QSet>

namespace proofdeck::gitea {

namespace {

/// Leaves connections free for the diff, and for what a person does meanwhile.
constexpr int reviewsAtOnce = Network::mostAtOnce - 2;

} // namespace

struct ReviewCommentReader::Queue
{
    RestApi api;
    TopicRef ref;
    QList<qint64> waiting;
    QSet<qint64> asked;
    RowsByReview rows;
    /// A request that was sent ahead of the list cannot fail the read. It is only sent again.
    std::optional<Error> error;
    int workers = 0;
    bool isListed = false;
};

ReviewCommentReader::ReviewCommentReader(const RestApi &api, const TopicRef &ref)
    : m_queue(std::make_shared<Queue>(Queue{api, ref}))
{
}

void ReviewCommentReader::readAhead(const QList<QJsonObject> &timeline)
{
    QList<qint64> reviews;
    for (const QJsonObject &entry : timeline) {
        if (entry["type"_L1] == "review"_L1)
            reviews.append(entry["review_id"_L1].toInteger());
    }
    if (!m_queue->isListed && reviews.size() > reviewsAtOnce)
        start(reviews);
}

Task<ReviewCommentReader::RowsByReview> ReviewCommentReader::read(Ptr reader, QList<QJsonObject> reviews)
{
    Queue &queue = *reader->m_queue;
    queue.isListed = true;
    const QSet<qint64> askedAhead = queue.asked;
    QMap<qint64, int> counts;
    for (const QJsonObject &review : std::as_const(reviews)) {
        if (const int count = review["comments_count"_L1].toInt(); count > 0)
            counts.insert(idOf(review), count);
    }
    if (const auto fetched = co_await fetch(reader, counts.keys()); !fetched)
        co_return failure(fetched);

    // A reply that may be older than the list counts only if it agrees with that.
    for (const qint64 review : askedAhead) {
        if (queue.rows.value(review).size() != counts.value(review)) {
            queue.asked.remove(review);
            queue.rows.remove(review);
        }
    }
    if (const auto fetched = co_await fetch(reader, counts.keys()); !fetched)
        co_return failure(fetched);

    for (const QJsonObject &review : std::as_const(reviews)) {
        if (!counts.contains(idOf(review)))
            queue.rows.insert(idOf(review), {});
    }
    co_return std::move(queue.rows);
}

void ReviewCommentReader::start(const QList<qint64> &reviews)
{
    m_queue->waiting = reviews;
    m_queue->waiting.removeIf([this](qint64 review) { return m_queue->asked.contains(review); });
    while (m_queue->workers < reviewsAtOnce && !m_queue->waiting.isEmpty())
        m_workers.push_back(workThrough(m_queue));
}

QCoro::Task<> ReviewCommentReader::workThrough(std::shared_ptr<Queue> queue)
{
    ++queue->workers;
    while (!queue->waiting.isEmpty()) {
        const qint64 review = queue->waiting.takeFirst();
        const bool isAhead = !queue->isListed;
        queue->asked.insert(review);
        const auto list =
            co_await fetchCountedList(queue->api, pullRoute(queue->ref) + u"/reviews/%1/comments"_s.arg(review));
        if (list)
            queue->rows.insert(review, list->rows);
        if (list || isMissing(list))
            continue;
        if (!isAhead)
            queue->error = list.error();
        if (queue->error || !queue->isListed)
            queue->waiting.clear();
    }
    --queue->workers;
}

Task<> ReviewCommentReader::fetch(Ptr reader, QList<qint64> reviews)
{
    reader->start(reviews);
    std::vector<QCoro::Task<>> workers = std::exchange(reader->m_workers, {});
    for (QCoro::Task<> &worker : workers)
        co_await worker;
    if (reader->m_queue->error)
        co_return std::unexpected(*reader->m_queue->error);
    co_return Result<>();
}

} // namespace proofdeck::gitea
