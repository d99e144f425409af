#include "app/store/logsyncer.h"

#include "app/system/filesync.h"
#include "models/domain/result.h"

#include <QFileInfo>
#include <QSqlQuery>
#include <QUuid>

namespace proofdeck {

LogSyncer::LogSyncer(QString storePath) : m_storePath(std::move(storePath))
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
    const QString log = m_storePath + "-wal"_L1;
    // SQLite holds no lock on the log that this could drop.
    if (const int error = syncFileToDisk(log); error != 0)
        m_error = error;
    else if (QFileInfo(log).size() > longestLog)
        checkpoint();
}

/// It waits for nobody, and nobody for it. If it fails, the log keeps everything until the next try.
void LogSyncer::checkpoint() const
{
    const QString name = QUuid::createUuid().toString();
    {
        QSqlDatabase connection = QSqlDatabase::addDatabase(u"QSQLITE"_s, name);
        connection.setDatabaseName(m_storePath);
        if (connection.open())
            QSqlQuery(connection).exec(u"PRAGMA wal_checkpoint(PASSIVE)"_s);
    }
    QSqlDatabase::removeDatabase(name);
}

} // namespace proofdeck
