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
    return run(u"INSERT OR IGNORE INTO read_comment SELECT :topic, value FROM json_each(?)"_s, {jsonList(comments)});
}

Result<QHash<qint64, QString>> ProgressStore::doneThreads() const
{
    const auto rows = select(u"SELECT thread_id, answers FROM done_thread WHERE topic = :topic"_s);
    if (!rows)
        return failure(rows);
    QHash<qint64, QString> done;
    for (const QVariantList &row : *rows)
        done.insert(row[0].toLongLong(), row[1].toString());
    return done;
}

Result<> ProgressStore::setDone(qint64 thread, const QString &answers) const
{
    if (answers.isEmpty())
        return run(u"DELETE FROM done_thread WHERE topic = :topic AND thread_id = ?"_s, {thread});
    return run(u"INSERT OR REPLACE INTO done_thread VALUES (:topic, ?, ?)"_s, {thread, answers});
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

Result<> ProgressStore::noteOnlyVersion(const SeenVersion &version) const
{
    return database().transaction([&] {
        const auto removed = run(u"DELETE FROM seen_head WHERE topic = :topic AND (head != ? OR base != ?)"_s,
                                 {version.head, version.mergeBase});
        return removed ? noteVersion(version) : removed;
    });
}

} // namespace proofdeck
