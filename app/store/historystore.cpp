#include "app/store/historystore.h"

namespace proofdeck {

Result<QHash<qint64, QStringList>> HistoryStore::note(const QHash<qint64, QString> &texts) const
{
    QHash<qint64, QStringList> history;
    const auto noted = database().transaction([&]() -> Result<> {
        const auto rows = select(u"SELECT comment_id, body FROM comment_text WHERE topic = :topic ORDER BY id"_s);
        if (!rows)
            return failure(rows);
        for (const QVariantList &row : *rows)
            history[row[0].toLongLong()].append(row[1].toString());
        Database::Rows added;
        for (const auto &[id, text] : texts.asKeyValueRange()) {
            QStringList &versions = history[id];
            if (!versions.isEmpty() && versions.last() == text)
                continue;
            versions.append(text);
            added.append({*key(), id, text});
        }
        return database().runEach(u"INSERT INTO comment_text (topic, comment_id, body) VALUES (?, ?, ?)"_s, added);
    });
    if (!noted)
        return failure(noted);
    history.removeIf([](const auto &entry) { return entry.value().size() < 2; });
    return history;
}

} // namespace proofdeck
