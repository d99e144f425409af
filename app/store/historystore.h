#pragma once

#include "app/store/topicstore.h"

#include <QHash>

namespace proofdeck {

/// The texts that a topic's comments were seen with. Forges give no earlier text, and `updated_at` also moves on a
/// push.
class HistoryStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    /// Records the texts that are new, by comment id. Gives all texts, oldest first, of the comments that have several.
    Result<QHash<qint64, QStringList>> note(const QHash<qint64, QString> &texts) const;
};

} // namespace proofdeck
