#include "app/store/progressstore.h"

namespace proofdeck {

Result<QHash<QString, QString>> ProgressStore::viewedFiles() const
{
    const auto rows = select(u"SELECT path, change FROM viewed_file WHERE topic = :topic"_s);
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
        return run(u"DELETE FROM viewed_file WHERE topic = :topic AND path = ?"_s, {path});
    return run(u"INSERT OR REPLACE INTO viewed_file VALUES (:topic, ?, ?)"_s, {path, change});
}

Result<QSet<qint64>> ProgressStore::readComments() const
{
    const auto rows = select(u"SELECT comment_id FROM read_comment WHERE topic = :topic"_s);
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
    return run(u"INSERT OR IGNORE INTO read_comment SELECT :topic, value FROM json_each(?)"_s,
               {u"[%1]"_s.arg(ids.join(u','))});
}

Result<QList<SeenVersion>> ProgressStore::seenVersions() const
{
    const auto rows = select(u"SELECT branch, base, head, seen FROM seen_head WHERE topic = :topic ORDER BY seen"_s);
    if (!rows)
        return failure(rows);
    QList<SeenVersion> versions;
    for (const QVariantList &row : *rows)
        versions.append({row[0].toString(), row[1].toString(), row[2].toString(),
                         QDateTime::fromMSecsSinceEpoch(row[3].toLongLong())});
    return versions;
}

Result<> ProgressStore::noteVersion(const SeenVersion &version) const
{
    return run(
        u"INSERT INTO seen_head (topic, branch, base, head, seen) VALUES (:topic, ?, ?, ?, ?) ON CONFLICT DO NOTHING"_s,
        {version.branch, version.mergeBase, version.head, version.time.toMSecsSinceEpoch()});
}

} // namespace proofdeck
