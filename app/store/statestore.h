#pragma once

#include "app/store/database.h"

#include <QJsonValue>

namespace proofdeck {

/// What is remembered between runs: tabs, sizes, view options, what each server is. Losing it costs nothing that was
/// typed, so a failure here is not reported.
class StateStore
{
public:
    explicit StateStore(DatabasePtr database) : m_database(std::move(database)) {}

    /// Undefined when it was never set.
    [[nodiscard]] QJsonValue value(const QString &name) const;
    void setValue(const QString &name, const QJsonValue &value) const;

private:
    DatabasePtr m_database;
};

} // namespace proofdeck
