#include "app/store/database.h"

#include "app/store/folders.h"
#include "app/store/migration.h"

#include <QDeadlineTimer>
#include <QScopedValueRollback>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QThread>
#include <QUuid>

namespace proofdeck {

namespace {

/// For another program that holds the store.
constexpr std::chrono::milliseconds longestWait(5000);

bool execute(QSqlQuery &query, const QVariantList &values)
{
    for (const QVariant &value : values) {
        // Qt would bind a null string as NULL.
        const bool isNullString = value.typeId() == QMetaType::QString && value.toString().isNull();
        query.addBindValue(isNullString ? QVariant(u""_s) : value);
    }
    return query.exec();
}

} // namespace

Result<DatabasePtr> Database::open(const QString &folder)
{
    if (const auto made = makePrivateFolder(folder); !made)
        return failure(made);
    auto database = std::make_shared<Database>(folder + "/store.sqlite"_L1);
    if (!database->m_connection.open())
        return database->storeFailure(database->m_connection.lastError());
    if (const auto migrated = database->migrate(); !migrated)
        return failure(migrated);
    database->m_syncer.emplace(database->m_connection.databaseName());
    return database;
}

Database::Database(const QString &path)
    : m_connection(QSqlDatabase::addDatabase(u"QSQLITE"_s, QUuid::createUuid().toString()))
{
    m_connection.setDatabaseName(path);
    m_connection.setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=%1"_s.arg(longestWait.count()));
}

Database::~Database()
{
    m_syncer.reset();
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Result<Database::Rows> Database::select(const QString &statement, const QVariantList &values)
{
    if (const int error = m_syncer ? m_syncer->takeError() : 0; error != 0)
        return storeFailure(QSqlError({}, qt_error_string(error)));

    QSqlQuery query(m_connection);
    query.setForwardOnly(true);
    if (!query.prepare(statement) || !execute(query, values))
        return storeFailure(query.lastError());

    Rows rows;
    const int columns = query.record().count();
    while (query.next()) {
        QVariantList &row = rows.emplace_back();
        for (int column = 0; column < columns; ++column)
            row.append(query.value(column));
    }
    if (query.lastError().isValid())
        return storeFailure(query.lastError());

    const bool isRead = statement.startsWith("SELECT"_L1) || statement.startsWith("PRAGMA"_L1);
    if (m_syncer && !isRead)
        m_syncer->schedule();
    return rows;
}

Result<> Database::run(const QString &statement, const QVariantList &values)
{
    if (const auto rows = select(statement, values); !rows)
        return failure(rows);
    return {};
}

Result<> Database::runEach(const QString &statement, const Rows &values)
{
    return transaction([&]() -> Result<> {
        QSqlQuery query(m_connection);
        if (!query.prepare(statement) || !std::ranges::all_of(values, std::bind_front(execute, std::ref(query))))
            return storeFailure(query.lastError());
        return {};
    });
}

Result<qint64> Database::insert(const QString &statement, const QVariantList &values)
{
    const auto rows = select(statement + " RETURNING id"_L1, values);
    if (!rows)
        return failure(rows);
    return rows->first().first().toLongLong();
}

Result<> Database::transaction(const std::function<Result<>()> &work)
{
    if (m_inTransaction)
        return work();
    Result<> result = run(u"BEGIN IMMEDIATE"_s);
    if (!result)
        return result;
    const QScopedValueRollback entered(m_inTransaction, true);
    result = work();
    if (result)
        result = run(u"COMMIT"_s);
    if (!result)
        m_connection.rollback();
    return result;
}

Result<qint64> Database::outsideVersion()
{
    const auto rows = select(u"PRAGMA data_version"_s);
    if (!rows)
        return failure(rows);
    return rows->first().first().toLongLong();
}

Result<> Database::wipeDeleted()
{
    if (auto rewritten = run(u"VACUUM"_s); !rewritten)
        return rewritten;
    // SQLite waits for readers, but not for another checkpoint.
    for (const QDeadlineTimer patience(longestWait); !patience.hasExpired(); QThread::msleep(10)) {
        const auto rows = select(u"PRAGMA wal_checkpoint(TRUNCATE)"_s);
        if (!rows)
            return failure(rows);
        if (const bool isBusy = rows->first().first().toBool(); !isBusy)
            return {};
    }
    return failure(Error::Kind::Storage, Tr::tr("Another program is reading %1.").arg(m_connection.databaseName()),
                   Tr::tr("Close it, and try again."));
}

std::unexpected<Error> Database::unreadable(const QString &what) const
{
    return failure(Error::Kind::Storage,
                   Tr::tr("Cannot read %1 in the store %2.").arg(what, m_connection.databaseName()),
                   Tr::tr("It was left as it is. Restore the store from a backup, or move it away to start afresh."));
}

Result<> Database::migrate()
{
    const auto readFormat = [this]() -> Result<int> {
        const auto rows = select(u"PRAGMA user_version"_s);
        if (!rows)
            return failure(rows);
        const int format = rows->first().first().toInt();
        if (format < 0 || format > currentStoreFormat())
            return failure(Error::Kind::Storage,
                           Tr::tr("%1 was written by a newer Proofdeck.").arg(m_connection.databaseName()),
                           Tr::tr("Use that version. The file was left as it is."));
        return format;
    };
    const auto found = readFormat();
    if (!found)
        return failure(found);
    // With a write-ahead log, NORMAL loses nothing when the program dies, and a keystroke never waits for the disk.
    // A write makes a checkpoint itself only at 64 MiB, where writes have left `LogSyncer` no pause for one.
    for (const QString &pragma :
         {u"PRAGMA journal_mode = WAL"_s, u"PRAGMA synchronous = NORMAL"_s, u"PRAGMA secure_delete = ON"_s,
          u"PRAGMA wal_autocheckpoint = 16384"_s, u"PRAGMA journal_size_limit = %1"_s.arg(LogSyncer::longestLog)}) {
        if (auto set = run(pragma); !set)
            return set;
    }
    if (*found == currentStoreFormat())
        return {};

    return transaction([&]() -> Result<> {
        // Another process may have migrated while we waited for the lock.
        const auto format = readFormat();
        if (!format)
            return failure(format);
        return migrateStore(*this, *format);
    });
}

std::unexpected<Error> Database::storeFailure(const QSqlError &error)
{
    enum SqliteCode { Busy = 5, Corrupt = 11, NotADatabase = 26 };
    const int code = error.nativeErrorCode().toInt() & 0xFF;
    const bool isDamaged = code == Corrupt || code == NotADatabase;
    const QString cause = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    auto failed = failure(
        Error::Kind::Storage, Tr::tr("Cannot use the store %1: %2.").arg(m_connection.databaseName(), cause),
        isDamaged
            ? Tr::tr("It is damaged, and was left as it is. Restore it from a backup, or move it away to start afresh.")
            : code == Busy
            ? Tr::tr("Another program holds it; try again.")
            : Tr::tr("Check the free space on its disk, and that you may write to it and to its folder."));
    if (isDamaged && !m_damage) {
        m_damage = failed.error();
        QSqlQuery(m_connection).exec(u"PRAGMA query_only = ON"_s);
    }
    return m_damage ? std::unexpected(*m_damage) : failed;
}

} // namespace proofdeck
