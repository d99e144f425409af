#include "app/store/historystore.h"

namespace proofdeck {

Result<QHash<qint64, QStringList>> HistoryStore::note(const QHash<qint64, QString> &texts) const
{
    QHash<qint64, QStringList> history;
    const auto noted = m_database->transaction([&]() -> Result<> {
        const auto rows =
            m_database->select(u"SELECT comment_id, body FROM comment_text WHERE topic = ? ORDER BY id"_s, {m_topic});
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
            added.append({m_topic, id, text});
        }
        return m_database->runEach(u"INSERT INTO comment_text (topic, comment_id, body) VALUES (?, ?, ?)"_s, added);
    });
    if (!noted)
        return failure(noted);
    history.removeIf([](const auto &entry) { return entry.value().size() < 2; });
    return history;
}

} // namespace proofdeck
