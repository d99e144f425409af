#pragma once

#include "app/store/database.h"
#include "models/domain/job.h"

namespace proofdeck {

/// The queue, which the window and any watchers share.
class JobStore
{
public:
    explicit JobStore(DatabasePtr database) : m_database(std::move(database)) {}

    /// Gives its id, or 0 if the topic has a job for that wake already.
    Result<qint64> add(const Job &job) const;
    /// Reads, changes and writes it in one step, and gives it as it is afterwards. Nothing is written if `edit` says
    /// false.
    Result<Job> change(qint64 id, const std::function<bool(Job &)> &edit) const;

    [[nodiscard]] Result<Job> load(qint64 id) const;
    [[nodiscard]] Result<std::optional<Job>> find(const TopicRef &ref, const QString &wakeKey) const;
    /// Those that are not finished, oldest request first.
    [[nodiscard]] Result<QList<Job>> open() const;
    /// The last that finished, newest first.
    [[nodiscard]] Result<QList<Job>> finished(int most) const;

private:
    [[nodiscard]] Result<QList<Job>> select(const QString &condition, const QVariantList &values) const;

    DatabasePtr m_database;
};

} // namespace proofdeck
