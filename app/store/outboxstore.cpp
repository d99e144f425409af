#include "app/store/outboxstore.h"

namespace proofdeck {

Result<std::optional<QueuedReview>> OutboxStore::load() const
{
    const auto rows =
        select(u"SELECT verdict, draft, base, head, misfits_to_summary, problem FROM outbox WHERE topic = :topic"_s);
    if (!rows)
        return failure(rows);
    if (rows->isEmpty())
        return std::nullopt;

    const QVariantList &row = rows->first();
    const auto verdict = parseVerdict(row[0].toString());
    if (!verdict)
        return database().unreadable(Tr::tr("the verdict “%1”").arg(row[0].toString()));
    return QueuedReview{
        *verdict, row[1].toString(), {row[2].toString(), row[3].toString()}, row[4].toBool(), row[5].toString()};
}

Result<> OutboxStore::save(const QueuedReview &review) const
{
    return run(u"INSERT OR REPLACE INTO outbox VALUES (:topic, ?, ?, ?, ?, ?, ?)"_s,
               {verdictName(review.verdict), review.draft, review.revision.mergeBase, review.revision.head,
                review.misfitsToSummary, review.problem});
}

Result<> OutboxStore::holdBack(const QString &problem) const
{
    return run(u"UPDATE outbox SET problem = ? WHERE topic = :topic"_s, {problem});
}

Result<> OutboxStore::remove() const
{
    return run(u"DELETE FROM outbox WHERE topic = :topic"_s);
}

} // namespace proofdeck
