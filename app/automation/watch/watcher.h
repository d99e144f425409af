#pragma once

#include "app/automation/watch/watchcontext.h"

namespace proofdeck {

/// Polls the watched repositories, and works through the jobs that may run without a person. Any number of programs can
/// have one on the same store: lock files keep them from polling a repository or taking a job twice.
class Watcher : public QObject
{
    Q_OBJECT

public:
    explicit Watcher(Services services);
    ~Watcher() override;

    [[nodiscard]] const WatchLogPtr &log() const { return m_log; }
    /// Why the last poll of a repository failed, by its address, and why jobs could not be worked on.
    [[nodiscard]] const QMap<QString, Error> &problems() const { return m_problems; }
    [[nodiscard]] bool isPolling() const { return m_isPolling; }
    [[nodiscard]] bool isWorking() const { return !m_working.isEmpty(); }
    /// It neither polls nor works, and has no retry coming up within two minutes.
    [[nodiscard]] bool isIdle() const { return !m_isPolling && !isWorking() && !m_awaitsRetry; }

    /// Polls now, unless it does already. With `keepsOn`, also after each interval from then on.
    void poll(bool keepsOn);
    /// Starts the jobs that are due, as far as there is room. With `only`, from now on none but those.
    void work(const std::optional<QList<qint64>> &only = std::nullopt);
    /// Cancels turns, whose jobs are queued again, and lets publishing finish. Then it is idle for good.
    void stop();

signals:
    /// What it does, or `problems`.
    void changed();

private:
    void pollNext(QList<RepoRef> repos, bool isThorough);
    void notePoll(const RepoRef &repo, const Result<> &outcome);
    void endPoll();
    /// Gives the time at which to look again, if there is one.
    [[nodiscard]] Result<QDateTime> beginDueJobs();
    /// False if there is no room for another.
    [[nodiscard]] Result<bool> begin(const Job &job, int mostAtOnce);
    void noteWorkProblem(const Error &problem, const QJsonObject &about = {});
    [[nodiscard]] WatchSettings settings() const;

    /// How a repository that fails is asked less often.
    struct Backoff
    {
        int failures = 0;
        QDateTime notBefore;
    };

    Services m_services;
    LifetimePtr m_lifetime;
    WatchLogPtr m_log = std::make_shared<WatchLog>();
    QMap<QString, Error> m_problems;
    QHash<QString, Backoff> m_backoffs;
    QSet<qint64> m_working;
    std::optional<QList<qint64>> m_only;
    /// Each stands for one alarm, which goes with it.
    std::unique_ptr<QObject> m_nextPoll;
    std::unique_ptr<QObject> m_nextRetry;
    bool m_keepsOn = false;
    bool m_isPollDue = false;
    bool m_isPolling = false;
    bool m_awaitsRetry = false;
};

} // namespace proofdeck
