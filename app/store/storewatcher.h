#pragma once

#include "app/store/database.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace proofdeck {

/// Tells when another program has written to the store. It costs nothing while nobody writes.
class StoreWatcher : public QObject
{
    Q_OBJECT

public:
    explicit StoreWatcher(DatabasePtr database);

signals:
    void changedElsewhere();

private:
    void check();

    DatabasePtr m_database;
    QFileSystemWatcher m_files;
    /// The log is written a moment before the change can be read.
    QTimer m_delay;
    Result<qint64> m_version;
};

} // namespace proofdeck
