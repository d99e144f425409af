#pragma once

#include "app/store/database.h"
#include "models/domain/target.h"

#include <QDateTime>

namespace proofdeck {

/// How far polling has got with one topic.
struct WatchedTopic
{
    int number = 0;
    /// The forge's time of its last change. Invalid until it was listed.
    QDateTime changed;
    /// By our clock: when we learnt of that change, and when we last read the topic. Invalid until then.
    QDateTime noticed;
    QDateTime read;
    /// It is open, and has comments whose edits no list would show.
    bool needsRereading = false;
};

/// What polling has seen of one repository.
class WatchStore
{
public:
    WatchStore(DatabasePtr database, RepoRef repo) : m_database(std::move(database)), m_repo(std::move(repo)) {}

    [[nodiscard]] Result<QMap<int, WatchedTopic>> topics() const;
    Result<> save(const WatchedTopic &topic) const;

    /// Empty for a topic that was never read.
    [[nodiscard]] Result<QHash<QString, bool>> seen(int number) const;
    Result<> setSeen(int number, const QHash<QString, bool> &seen) const;

private:
    DatabasePtr m_database;
    RepoRef m_repo;
};

} // namespace proofdeck
