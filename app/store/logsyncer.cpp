#include "app/store/logsyncer.h"

#include <QFile>

#include <cerrno>
#include <fcntl.h>
#include <unistd.h>

namespace proofdeck {

LogSyncer::LogSyncer(const QString &path) : m_path(QFile::encodeName(path))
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
    // Closing a file drops the process's locks on it, but SQLite holds none on the log.
    const int log = ::open(m_path.constData(), O_RDONLY | O_CLOEXEC);
    if (log < 0 || ::fdatasync(log) != 0)
        m_error = errno;
    if (log >= 0)
        ::close(log);
}

} // namespace proofdeck
