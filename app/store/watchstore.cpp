#include "app/store/watchstore.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace proofdeck {

Result<QMap<int, WatchedTopic>> WatchStore::topics() const
{
    const auto rows = m_database->select(
        u"SELECT number, changed, noticed, read, needs_rereading FROM watched_topic WHERE repository = ?"_s,
        {m_repo.key()});
    if (!rows)
        return failure(rows);
    const auto time = [](const QVariant &text) { return QDateTime::fromString(text.toString(), Qt::ISODateWithMs); };
    QMap<int, WatchedTopic> topics;
    for (const QVariantList &row : *rows)
        topics.insert(row[0].toInt(), {row[0].toInt(), time(row[1]), time(row[2]), time(row[3]), row[4].toBool()});
    return topics;
}

Result<> WatchStore::save(const WatchedTopic &topic) const
{
    const auto text = [](const QDateTime &time) { return time.toUTC().toString(Qt::ISODateWithMs); };
    return m_database->run(
        u"INSERT OR REPLACE INTO watched_topic VALUES (?, ?, ?, ?, ?, ?)"_s,
        {m_repo.key(), topic.number, text(topic.changed), text(topic.noticed), text(topic.read), topic.needsRereading});
}

Result<QHash<QString, bool>> WatchStore::seen(int number) const
{
    const auto rows =
        m_database->select(u"SELECT record FROM seen WHERE topic = ?"_s, {TopicRef{m_repo, number}.key()});
    if (!rows)
        return failure(rows);
    const QJsonObject record = QJsonDocument::fromJson(rows->value(0).value(0).toString().toUtf8()).object();
    QHash<QString, bool> seen;
    for (auto entry = record.begin(); entry != record.end(); ++entry)
        seen.insert(entry.key(), entry.value().toBool());
    return seen;
}

Result<> WatchStore::setSeen(int number, const QHash<QString, bool> &seen) const
{
    QJsonObject record;
    for (const auto &[key, mentions] : seen.asKeyValueRange())
        record.insert(key, mentions);
    return m_database->run(
        u"INSERT OR REPLACE INTO seen VALUES (?, ?)"_s,
        {TopicRef{m_repo, number}.key(), QString::fromUtf8(QJsonDocument(record).toJson(QJsonDocument::Compact))});
}

} // namespace proofdeck
