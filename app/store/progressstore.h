#pragma once

#include "app/store/database.h"
#include "models/domain/target.h"

#include <QDateTime>
#include <QSet>

namespace proofdeck {

/// How far the user has got with one topic: the files marked viewed, the comments read and the heads seen.
class ProgressStore
{
public:
    ProgressStore(DatabasePtr database, const TopicRef &topic) : m_database(std::move(database)), m_topic(topic.key())
    {
    }

    /// By path, the fingerprint of the change that was viewed.
    [[nodiscard]] Result<QHash<QString, QString>> viewedFiles() const;
    /// An empty `change` takes the mark away.
    Result<> setViewed(const QString &path, const QString &change) const;

    [[nodiscard]] Result<QSet<qint64>> readComments() const;
    Result<> markRead(const QList<qint64> &comments) const;

    /// With the time that each was first seen.
    [[nodiscard]] Result<QHash<QString, QDateTime>> seenHeads() const;
    Result<> noteHead(const QString &head, const QDateTime &time) const;

private:
    DatabasePtr m_database;
    QString m_topic;
};

} // namespace proofdeck
