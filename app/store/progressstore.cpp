#include "app/store/progressstore.h"

namespace proofdeck {

Result<QHash<QString, QString>> ProgressStore::viewedFiles() const
{
    const auto rows = m_database->select(u"SELECT path, change FROM viewed_file WHERE topic = ?"_s, {m_topic});
    if (!rows)
        return failure(rows);
    QHash<QString, QString> viewed;
    for (const QVariantList &row : *rows)
        viewed.insert(row[0].toString(), row[1].toString());
    return viewed;
}

Result<> ProgressStore::setViewed(const QString &path, const QString &change) const
{
    if (change.isEmpty())
        return m_database->run(u"DELETE FROM viewed_file WHERE topic = ? AND path = ?"_s, {m_topic, path});
    return m_database->run(u"INSERT OR REPLACE INTO viewed_file VALUES (?, ?, ?)"_s, {m_topic, path, change});
}

Result<QSet<qint64>> ProgressStore::readComments() const
{
    const auto rows = m_database->select(u"SELECT comment_id FROM read_comment WHERE topic = ?"_s, {m_topic});
    if (!rows)
        return failure(rows);
    QSet<qint64> read;
    for (const QVariantList &row : *rows)
        read.insert(row[0].toLongLong());
    return read;
}

Result<> ProgressStore::markRead(const QList<qint64> &comments) const
{
    QStringList ids;
    for (const qint64 id : comments)
        ids.append(QString::number(id));
    return m_database->run(u"INSERT OR IGNORE INTO read_comment SELECT ?, value FROM json_each(?)"_s,
                           {m_topic, u"[%1]"_s.arg(ids.join(u','))});
}

Result<QHash<QString, QDateTime>> ProgressStore::seenHeads() const
{
    const auto rows = m_database->select(u"SELECT head, seen FROM seen_head WHERE topic = ?"_s, {m_topic});
    if (!rows)
        return failure(rows);
    QHash<QString, QDateTime> heads;
    for (const QVariantList &row : *rows)
        heads.insert(row[0].toString(), QDateTime::fromMSecsSinceEpoch(row[1].toLongLong()));
    return heads;
}

Result<> ProgressStore::noteHead(const QString &head, const QDateTime &time) const
{
    return m_database->run(u"INSERT OR IGNORE INTO seen_head VALUES (?, ?, ?)"_s,
                           {m_topic, head, time.toMSecsSinceEpoch()});
}

} // namespace proofdeck
