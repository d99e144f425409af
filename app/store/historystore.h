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

    /// Records those that are new. Each comes after its comment's id.
    Result<> note(const QList<std::pair<qint64, QString>> &texts) const;
    /// All texts, oldest first, of the comments that have several.
    [[nodiscard]] Result<QHash<qint64, QStringList>> edited() const;
};

} // namespace proofdeck
