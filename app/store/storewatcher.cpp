#include "app/store/storewatcher.h"

namespace proofdeck {

StoreWatcher::StoreWatcher(DatabasePtr database)
    : m_database(std::move(database))
    , m_files({m_database->logPath()})
    , m_version(m_database->outsideVersion())
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(50));
    connect(&m_delay, &QTimer::timeout, this, &StoreWatcher::check);
    connect(&m_files, &QFileSystemWatcher::fileChanged, &m_delay, qOverload<>(&QTimer::start));
}

void StoreWatcher::check()
{
    const auto before = std::exchange(m_version, m_database->outsideVersion());
    // Whoever reads the store again reports its failure.
    if (!before || !m_version || *before != *m_version)
        emit changedElsewhere();
}

} // namespace proofdeck
