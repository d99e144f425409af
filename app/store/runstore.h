#pragma once

#include "app/store/database.h"
#include "models/domain/run.h"

namespace proofdeck {

/// The agent's runs, and the conversations that it can continue.
class RunStore
{
public:
    explicit RunStore(DatabasePtr database) : m_database(std::move(database)) {}

    /// `key` is from `TopicIndex::accountKey`.
    Result<qint64> add(const Run &run, const QString &key) const;
    Result<> save(const Run &run) const;
    /// Leaves the stored transcript and patch as they are.
    Result<> saveOutcome(const Run &run) const;
    Result<> remove(qint64 id) const;

    [[nodiscard]] Result<Run> load(qint64 id) const;
    /// Without transcript and patch.
    [[nodiscard]] Result<Run> loadOutcome(qint64 id) const;
    /// The same for the runs under those keys, newest first.
    [[nodiscard]] Result<QList<Run>> list(const QStringList &keys) const;
    /// The same for every account's runs that began after that time, in no order.
    [[nodiscard]] Result<QList<Run>> listSince(const QDateTime &time) const;
    [[nodiscard]] Result<QList<Run>> listOld(const QDateTime &before, int newestLeftOut) const;
    [[nodiscard]] Result<int> countInMemory(const QString &memory) const;
    /// Those that runs on checkouts are stored under. They belong to no account.
    [[nodiscard]] Result<QStringList> keysOfCheckouts() const;
    /// The key that it is stored under.
    [[nodiscard]] Result<QString> keyOf(qint64 id) const;

    /// An agent ties a conversation to the folder that it worked in. Empty if there is none.
    [[nodiscard]] Result<QString> session(const QString &folder, const QString &agent) const;
    Result<> setSession(const QString &folder, const QString &agent, const QString &session) const;
    Result<> forgetSessions(const QString &folder) const;

private:
    [[nodiscard]] Result<Run> loadColumns(qint64 id, const QString &columns) const;

    DatabasePtr m_database;
};

} // namespace proofdeck
