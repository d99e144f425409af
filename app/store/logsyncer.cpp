#include "app/store/logsyncer.h"

#include "app/system/filesync.h"

namespace proofdeck {

LogSyncer::LogSyncer(QString path) : m_path(std::move(path))
{
    m_thread.setMaxThreadCount(1);
}

LogSyncer::~LogSyncer()
{
    // One sync may be running, and one more waiting.
    m_hurry.release(2);
    m_thread.waitForDone();
}

void LogSyncer::schedule()
{
    if (m_isScheduled.exchange(true))
        return;
    m_thread.start([this] {
        constexpr int delayMs = 500;
        std::ignore = m_hurry.tryAcquire(1, delayMs);
        m_isScheduled = false;
        sync();
    });
}

void LogSyncer::sync()
{
    // SQLite holds no lock on the log that this could drop.
    if (const int error = syncFileToDisk(m_path); error != 0)
        m_error = error;
}

} // namespace proofdeck
