#pragma once

#include "app/review/checks/checkreport.h"
#include "app/review/load/forgereader.h"

#include <QObject>

#include <map>

namespace proofdeck {

/// Reads the logs of a head's checks: the one that is watched at once, and again while it runs, and some others in
/// the background for their findings.
class CheckReports : public QObject
{
    Q_OBJECT

public:
    explicit CheckReports(Services services) : m_services(std::move(services)) {}
    ~CheckReports() override { dropReads(); }

    /// Forgets what was read of another head, and of a check that has been run again.
    void setSnapshot(const SnapshotPtr &snapshot);
    /// The check whose log is on screen, if any.
    void watch(const std::optional<Check> &check);
    /// Reads that one again.
    void retry();

    /// Null until it is read. While a job runs and just after, it may be of an earlier moment.
    [[nodiscard]] const CheckReport *find(const Check &check) const;
    /// Of all checks, errors first.
    [[nodiscard]] QList<Finding> findings() const;
    [[nodiscard]] const QStringList &failingOnBase() const { return m_failingOnBase; }
    [[nodiscard]] bool isLoading() const { return !m_reads.empty(); }

signals:
    void changed();
    /// The forge has other checks than the snapshot by now.
    void outdated();

private:
    struct Entry
    {
        /// As it was when this was read.
        Check check;
        CheckReport report;
        /// It was read up to the size of any log that can be shown.
        bool isWhole = false;
    };

    struct Read
    {
        ForgeReader reader;
        /// Its result arrives only while this lives.
        std::unique_ptr<QObject> receiver;
    };

    [[nodiscard]] bool isRead(const Check &check) const;
    void readNext();
    template<typename T>
    void startRead(const QString &key, bool isBackground, ForgeReader::Request<T> request,
                   std::function<void(const Result<T> &)> done);
    void read(const Check &check, bool isWatched);
    void followLater(std::chrono::milliseconds delay);
    void dropReads();

    Services m_services;
    SnapshotPtr m_snapshot;
    std::optional<Check> m_watched;
    /// These two by `Check::key`.
    QMap<QString, Entry> m_entries;
    std::map<QString, Read> m_reads;
    QStringList m_failingOnBase;
    std::unique_ptr<QObject> m_alarm;
};

} // namespace proofdeck
