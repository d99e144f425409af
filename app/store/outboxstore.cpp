#include "app/store/outboxstore.h"

#include "models/domain/fingerprint.h"

namespace proofdeck {

QString fingerprintOfReview(const ReviewDraft &draft)
{
    QStringList said{draft.texts.value(summarySlot)};
    for (const DraftComment &comment : draft.writtenComments())
        said << QString::number(comment.id) << comment.body;
    return fingerprintOf(said);
}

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
                review.unplacedToSummary, review.problem});
}

Result<> OutboxStore::holdBack(const QueuedReview &review, const QString &problem) const
{
    return run(u"UPDATE outbox SET problem = ? WHERE topic = :topic AND verdict = ? AND draft = ? AND head = ?"_s,
               {problem, verdictName(review.verdict), review.draft, review.revision.head});
}

Result<> OutboxStore::removeSent(Verdict verdict, const QString &draft, const QString &head) const
{
    return run(u"DELETE FROM outbox WHERE topic = :topic AND verdict = ? AND draft = ? AND head = ?"_s,
               {verdictName(verdict), draft, head});
}

Result<> OutboxStore::remove() const
{
    return run(u"DELETE FROM outbox WHERE topic = :topic"_s);
}

} // namespace proofdeck
