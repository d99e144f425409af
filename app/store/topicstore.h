#pragma once

#include "app/store/database.h"

namespace proofdeck {

/// The base of the stores that hold the rows of one topic.
class TopicStore
{
public:
    /// `key` is from `TopicIndex`. If that failed, every call fails with its error.
    TopicStore(DatabasePtr database, Result<QString> key) : m_database(std::move(database)), m_key(std::move(key)) {}

protected:
    /// As in `Database`, with the key in place of the statement's one `:topic`.
    Result<Database::Rows> select(const QString &statement, const QVariantList &values = {}) const;
    Result<> run(const QString &statement, const QVariantList &values = {}) const;
    Result<qint64> insert(const QString &statement, const QVariantList &values) const;

    /// A value for `json_each(?)`, since a statement takes only so many values.
    [[nodiscard]] static QString jsonList(const QList<qint64> &ids);

    [[nodiscard]] Database &database() const { return *m_database; }
    [[nodiscard]] const Result<QString> &key() const { return m_key; }

private:
    DatabasePtr m_database;
    Result<QString> m_key;
};

} // namespace proofdeck
