#pragma once

#include "app/store/database.h"
#include "models/domain/target.h"

#include <QHash>

namespace proofdeck {

/// The texts that a topic's comments were seen with. Forges give no earlier text, and `updated_at` also moves on a
/// push.
class HistoryStore
{
public:
    HistoryStore(DatabasePtr database, const TopicRef &topic) : m_database(std::move(database)), m_topic(topic.key()) {}

    /// Records the texts that are new, by comment id. Gives all texts, oldest first, of the comments that have several.
    Result<QHash<qint64, QStringList>> note(const QHash<qint64, QString> &texts) const;

private:
    DatabasePtr m_database;
    QString m_topic;
};

} // namespace proofdeck
