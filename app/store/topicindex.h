#pragma once

#include "app/store/database.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// A topic that has rows in some table.
struct StoredTopic
{
    QString key;
    /// By the newest name that is known.
    TopicRef ref;
    /// Whose rows they are, in lower case. Empty for those made while nobody was signed in, and in a shared table.
    QString login;
};

/// Gives the keys under which a topic's rows are stored. A key stays when the repository is renamed or transferred.
///
/// Drafts, marks, runs and the outbox belong to an account, and their key starts with its login and a space. Deliveries
/// and the texts of comments are shared.
class TopicIndex
{
public:
    explicit TopicIndex(DatabasePtr database) : m_database(std::move(database)) {}

    [[nodiscard]] Result<QString> sharedKey(const TopicRef &ref) const;
    /// An empty `login` is nobody. Anybody else adopts what was stored on this topic by nobody.
    [[nodiscard]] Result<QString> accountKey(const TopicRef &ref, const QString &login) const;

    /// Records that the name that was asked for and the one that the forge gives are this topic. From then on all of
    /// its names have one key, and a name that has passed to another repository has a new one.
    Result<> learn(const Topic &topic) const;
    /// Whether `learn` has had this name.
    [[nodiscard]] Result<bool> knows(const TopicRef &ref) const;

    /// The topics that have rows in any of `tables`, once for each account.
    [[nodiscard]] Result<QList<StoredTopic>> topicsIn(const QStringList &tables) const;

private:
    Result<> bindName(const QString &name, const Topic &topic, const QString &key) const;
    Result<> mergeTopics(const QString &from, const QString &to) const;
    Result<> moveRows(const QStringList &tables, const QString &from, const QString &to) const;

    DatabasePtr m_database;
};

} // namespace proofdeck
