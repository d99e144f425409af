#pragma once

#include "app/store/logsyncer.h"
#include "models/domain/result.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QVariantList>

#include <functional>
#include <memory>

namespace proofdeck {

/// The SQLite file that window and command line share. A statement that has returned survives `kill -9`, and within
/// a second a power cut.
class Database
{
public:
    using Rows = QList<QVariantList>;

    /// Creates or migrates it. A damaged file, or one from a newer Proofdeck, is refused and left as it is.
    [[nodiscard]] static Result<std::shared_ptr<Database>> open(const QString &folder);

    explicit Database(const QString &path);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// `values` fill the statement's question marks.
    Result<Rows> select(const QString &statement, const QVariantList &values = {});
    Result<> run(const QString &statement, const QVariantList &values = {});
    /// Once for each row of `values`, in one transaction.
    Result<> runEach(const QString &statement, const Rows &values);
    /// Gives the new row's id.
    Result<qint64> insert(const QString &statement, const QVariantList &values);

    /// Keeps all that `work` wrote, or none of it. May be nested.
    Result<> transaction(const std::function<Result<>()> &work);

    /// The file that changes with every write, by any program.
    [[nodiscard]] QString logPath() const { return m_connection.databaseName() + "-wal"_L1; }
    /// Differs from the last answer if another program has written since.
    Result<qint64> outsideVersion();
    /// Rewrites the files, so that nothing that was deleted can be found in them.
    Result<> wipeDeleted();
    /// For a stored value that makes no sense. `what` names it.
    [[nodiscard]] std::unexpected<Error> unreadable(const QString &what) const;

private:
    Result<> migrate();
    [[nodiscard]] std::unexpected<Error> storeFailure(const QSqlError &error);

    QSqlDatabase m_connection;
    std::optional<LogSyncer> m_syncer;
    bool m_inTransaction = false;
    /// Damage shows only when its page is read. From then on nothing is written, so that the rest can be rescued.
    std::optional<Error> m_damage;
};

using DatabasePtr = std::shared_ptr<Database>;

} // namespace proofdeck
