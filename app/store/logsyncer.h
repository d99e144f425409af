#pragma once

#include <QSemaphore>
#include <QString>
#include <QThreadPool>

#include <atomic>

namespace proofdeck {

/// Brings SQLite's write-ahead log to the disk half a second after a write, on a thread of its own. So a keystroke
/// never waits for the disk, and a power cut costs less than a second of typing.
class LogSyncer
{
public:
    explicit LogSyncer(QString path);
    /// Does at once what is still due.
    ~LogSyncer();
    Q_DISABLE_COPY_MOVE(LogSyncer)

    void schedule();
    /// The error code of a sync that has failed since this was last asked, or 0.
    [[nodiscard]] int takeError() { return m_error.exchange(0); }

private:
    void sync();

    QString m_path;
    std::atomic<bool> m_isScheduled = false;
    std::atomic<int> m_error = 0;
    QSemaphore m_hurry;
    QThreadPool m_thread;
};

} // namespace proofdeck
