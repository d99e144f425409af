#include "app/sandbox/signin.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>
#include <QScopeGuard>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace proofdeck {

namespace {

using SignInRecords = QMap<qint64, QByteArray>;

constexpr qint64 largestSignIn = qint64(1) << 20;

bool isDatabase(const QString &file)
{
    return file.endsWith(".db"_L1);
}

std::unexpected<Error> signInFailure(const QString &file, const QString &cause)
{
    return failure(Error::Kind::Storage, Tr::tr("Cannot use the agent's sign-in in %1: %2.").arg(file, cause));
}

/// Gives the first two columns of its rows.
Result<SignInRecords> runStatement(const QString &file, const QString &statement, const QVariantList &values = {})
{
    const QString connection = QUuid::createUuid().toString();
    const auto removal = qScopeGuard([&] { QSqlDatabase::removeDatabase(connection); });
    QSqlDatabase database = QSqlDatabase::addDatabase(u"QSQLITE"_s, connection);
    database.setDatabaseName(file);
    if (!database.open())
        return signInFailure(file, database.lastError().text());
    QSqlQuery query(database);
    const bool isPrepared = query.prepare(statement);
    for (const QVariant &value : values)
        query.addBindValue(value);
    if (!isPrepared || !query.exec())
        return signInFailure(file, query.lastError().text());
    SignInRecords records;
    while (query.next())
        records.insert(query.value(0).toLongLong(), query.value(1).toByteArray());
    return records;
}

Result<SignInRecords> readSignIn(const QString &path)
{
    if (isDatabase(path)) {
        // A view of that name could compute for ever.
        auto tables = runStatement(
            path, u"SELECT 1, name FROM sqlite_master WHERE type = 'table' AND name = 'auth_credentials'"_s);
        if (!tables || tables->isEmpty())
            return tables;
        return runStatement(path, u"SELECT id, substr(data, 1, 65536) FROM auth_credentials LIMIT 1000"_s);
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return signInFailure(path, file.errorString());
    return SignInRecords{{0, file.read(largestSignIn)}};
}

/// `before` with the tokens and their times that `after` has in the same places.
QJsonObject withRenewedTokens(QJsonObject before, const QJsonObject &after)
{
    static const QRegularExpression renewable(uR"(token\z|\Aaccess\z|refresh\z|expir)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    // Some agents run a value that starts with `!`, or expand one in braces.
    static const QRegularExpression plain(uR"(\A[\w.~+/=:#-]+\z)"_s);
    for (const QString &key : before.keys()) {
        const QJsonValue old = before.value(key);
        const QJsonValue renewed = after.value(key);
        if (old.isObject())
            before.insert(key, withRenewedTokens(old.toObject(), renewed.toObject()));
        else if (key.contains(renewable) && renewed.type() == old.type()
                 && (renewed.isDouble() || renewed.toString().contains(plain)))
            before.insert(key, renewed);
    }
    return before;
}

Result<> writeSignIn(const QString &path, qint64 row, const QByteArray &record)
{
    if (isDatabase(path)) {
        const auto done = runStatement(path, u"UPDATE auth_credentials SET data = ? WHERE id = ?"_s,
                                       {QString::fromUtf8(record), row});
        return done ? Result<>() : failure(done);
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(record) < 0 || !file.commit())
        return signInFailure(path, file.errorString());
    return {};
}

} // namespace

Result<SignIn> SignIn::copy(const QString &original, const QString &copy)
{
    if (isDatabase(original)) {
        // Its newest rows may still be in its log.
        if (const auto copied = runStatement(original, u"VACUUM INTO ?"_s, {copy}); !copied)
            return failure(copied);
    } else if (QFile file(original); !file.copy(copy)) {
        return signInFailure(original, file.errorString());
    }
    const auto records = readSignIn(copy);
    if (!records)
        return failure(records);
    SignIn signIn;
    signIn.m_original = original;
    signIn.m_copy = QFileInfo(copy).canonicalFilePath();
    signIn.m_records = *records;
    return signIn;
}

Result<QString> SignIn::textOf(const QString &file)
{
    const auto records = readSignIn(file);
    if (!records)
        return failure(records);
    return decodeText(records->values().join('\n'));
}

bool SignIn::makeSafeToOpen() const
{
    const auto isPlain = [](const QString &path) {
        return QFileInfo(path).isFile() && QFileInfo(path).canonicalFilePath() == path;
    };
    const auto isAbsent = [](const QString &path) { return !QFileInfo::exists(path) && !QFileInfo(path).isSymLink(); };
    if (!isPlain(m_copy))
        return false;
    // SQLite would roll a journal back, and then delete whatever file that names.
    const QString journal = m_copy + "-journal"_L1;
    return (isAbsent(journal) || QFile::remove(journal))
        && std::ranges::all_of(QStringList{m_copy + "-wal"_L1, m_copy + "-shm"_L1},
                               [&](const QString &path) { return isAbsent(path) || isPlain(path); });
}

Result<QString> SignIn::textNow() const
{
    return makeSafeToOpen() ? textOf(m_copy) : QString();
}

Result<> SignIn::keepRenewedTokens(bool isBelieved) const
{
    if (!makeSafeToOpen())
        return {};
    const auto copied = readSignIn(m_copy);
    if (!copied || *copied == m_records)
        return copied ? Result<>() : failure(copied);
    const auto current = readSignIn(m_original);
    if (!current)
        return failure(current);
    for (const auto &[row, record] : m_records.asKeyValueRange()) {
        const QJsonObject before = QJsonDocument::fromJson(record).object();
        const QJsonObject renewed = withRenewedTokens(before, QJsonDocument::fromJson(copied->value(row)).object());
        if (renewed == before || current->value(row) != record)
            continue;
        if (!isBelieved)
            return failure(Error::Kind::Refused,
                           Tr::tr("The agent renewed its token while reading text by someone without write access, so "
                                  "the new token was not kept."));
        if (auto written = writeSignIn(m_original, row, QJsonDocument(renewed).toJson(QJsonDocument::Compact));
            !written)
            return written;
    }
    return {};
}

} // namespace proofdeck
