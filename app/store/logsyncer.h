#pragma once

#include <QSemaphore>
#include <QString>
#include <QThreadPool>

#include <atomic>

namespace proofdeck {

/// Brings SQLite's write-ahead log to the disk half a second after a write, on a thread of its own. So a keystroke
/// never waits for the disk, and a power cut costs less than a second of typing. That thread also moves a long log into
/// the store, which SQLite would do in whichever write comes next.
class LogSyncer
{
public:
    /// In bytes. A longer log is moved into the store, and the next write should cut its file down to this.
    static constexpr qint64 longestLog = 4 << 20;

    explicit LogSyncer(QString storePath);
    /// Does at once what is still due.
    ~LogSyncer();
    Q_DISABLE_COPY_MOVE(LogSyncer)

    void schedule();
    /// The error code of a sync that has failed since this was last asked, or 0.
    [[nodiscard]] int takeError() { return m_error.exchange(0); }

private:
    void sync();
    void checkpoint() const;

    QString m_storePath;
    std::atomic<bool> m_isScheduled = false;
    std::atomic<int> m_error = 0;
    QSemaphore m_hurry;
    QThreadPool m_thread;
};

} // namespace proofdeck
