#pragma once

#include "app/automation/watch/watchcontext.h"

#include <QTimer>

namespace proofdeck {

/// How long a job waits when the forge cannot be reached, or another watcher holds its request.
inline constexpr qint64 secondsAfterOutage = 180;

/// A job that this program works on. Others may cancel or replace it in the store at any time.
class JobAttempt : public QObject
{
public:
    JobAttempt(Services services, const LifetimePtr &watching, WatchLogPtr log, Job job);

    [[nodiscard]] const Job &job() const { return m_job; }
    [[nodiscard]] bool isStopped() const { return m_lifetime->isClosed(); }

    /// False, with nothing written, if the job was taken from us.
    [[nodiscard]] Result<bool> update(const std::function<void(Job &)> &edit);
    /// For the last change of an attempt, after which it does not matter whose the job is.
    [[nodiscard]] Result<> leave(const std::function<void(Job &)> &edit);
    [[nodiscard]] Result<> finish(Job::State state, const QString &note = {});
    /// Decides what comes after a failure. True if that is a notice. With `isCutOff` it costs no attempt.
    [[nodiscard]] Result<bool> recordFailure(Error error, bool isCutOff, const WatchSettings &settings);

    void limitTo(std::chrono::seconds limit);
    /// Logs the run's steps, and cancels its turn when this attempt is stopped.
    void follow(const LiveRunPtr &live);

private:
    void stop();
    void stopIfFinishedElsewhere();

    Services m_services;
    WatchLogPtr m_log;
    Job m_job;
    LifetimePtr m_lifetime;
    QTimer m_storePoll;
    bool m_isOverdue = false;
};

using JobAttemptPtr = std::shared_ptr<JobAttempt>;

} // namespace proofdeck
