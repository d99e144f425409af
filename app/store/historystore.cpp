#include "app/store/historystore.h"

namespace proofdeck {

Result<> HistoryStore::note(const QList<std::pair<qint64, QString>> &texts) const
{
    QList<qint64> ids;
    for (const auto &[id, text] : texts)
        ids.append(id);
    return database().transaction([&]() -> Result<> {
        const auto rows = select(u"SELECT comment_id, body FROM comment_text WHERE topic = :topic "
                                 "AND comment_id IN (SELECT value FROM json_each(?)) ORDER BY id"_s,
                                 {jsonList(ids)});
        if (!rows)
            return failure(rows);
        QHash<qint64, QString> latest;
        for (const QVariantList &row : *rows)
            latest.insert(row[0].toLongLong(), row[1].toString());
        Database::Rows added;
        for (const auto &[id, text] : texts) {
            if (!latest.contains(id) || latest.value(id) != text)
                added.append({*key(), id, text});
        }
        return database().runEach(u"INSERT INTO comment_text (topic, comment_id, body) VALUES (?, ?, ?)"_s, added);
    });
}

Result<QHash<qint64, QStringList>> HistoryStore::edited() const
{
    const auto rows = select(u"SELECT comment_id, body FROM comment_text WHERE id IN (SELECT id FROM "
                             "(SELECT id, count(*) OVER (PARTITION BY comment_id) AS versions "
                             "FROM comment_text WHERE topic = :topic) WHERE versions > 1) ORDER BY id"_s);
    if (!rows)
        return failure(rows);
    QHash<qint64, QStringList> history;
    for (const QVariantList &row : *rows)
        history[row[0].toLongLong()].append(row[1].toString());
    return history;
}

} // namespace proofdeck
