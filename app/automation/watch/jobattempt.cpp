#include "app/automation/watch/jobattempt.h"

#include "app/automation/watch/logging.h"
#include "app/automation/watch/notice.h"
#include "app/store/jobstore.h"
#include "models/domain/runjson.h"

#include <cmath>

namespace proofdeck {

namespace {

/// Three times as long after each attempt, up to a limit.
qint64 secondsBeforeRetry(const Job &job, const WatchSettings &settings)
{
    constexpr int mostTriplings = 6;
    return settings.retryDelay.count() * static_cast<qint64>(std::pow(3, std::min(job.attempts - 1, mostTriplings)));
}

} // namespace

JobAttempt::JobAttempt(Services services, const LifetimePtr &watching, WatchLogPtr log, Job job)
    : m_services(std::move(services))
    , m_log(std::move(log))
    , m_job(std::move(job))
    , m_lifetime(Lifetime::within(*watching))
{
    connect(m_log.get(), &WatchLog::jobChanged, this, &JobAttempt::stopIfFinishedElsewhere);
    connect(&m_storePoll, &QTimer::timeout, this, &JobAttempt::stopIfFinishedElsewhere);
    m_storePoll.start(std::chrono::milliseconds(500));
}

Result<bool> JobAttempt::update(const std::function<void(Job &)> &edit)
{
    bool isOurs = false;
    const auto stored = JobStore(m_services.database).change(m_job.id, [&](Job &current) {
        isOurs = current.isActive();
        edit(current);
        return isOurs;
    });
    if (!stored)
        return failure(stored);
    if (!isOurs) {
        qCDebug(lcWatch) << "job" << m_job.id << "was taken from this watcher";
        return false;
    }
    const bool hasNewState = m_job.state != stored->state;
    m_job = *stored;
    if (hasNewState)
        m_log->noteJob(m_job);
    return true;
}

Result<> JobAttempt::leave(const std::function<void(Job &)> &edit)
{
    if (const auto updated = update(edit); !updated)
        return failure(updated);
    return {};
}

Result<> JobAttempt::finish(Job::State state, const QString &note)
{
    return leave([&](Job &ended) {
        ended.state = state;
        ended.note = note;
        ended.notice.clear();
    });
}

Result<bool> JobAttempt::recordFailure(Error error, bool isCutOff, const WatchSettings &settings)
{
    using Kind = Error::Kind;
    if (error.kind == Kind::Cancelled && m_isOverdue)
        error = {Kind::TimedOut, Tr::tr("The job took longer than watch.job_timeout allows.")};
    const bool isStopping = isStopped() || m_services.network->isClosed();
    bool isNoticeDue = false;
    const auto isOurs = update([&](Job &job) {
        const QDateTime now = m_services.clock->now();
        job.note = error.text();
        job.state = Job::State::Queued;
        if (error.kind == Kind::Cancelled && !isStopping) {
            job.state = Job::State::Cancelled;
        } else if (error.kind == Kind::Cancelled) {
            --job.attempts;
            job.note = Tr::tr("The watcher stopped.");
            job.notBefore = now;
        } else if (isCutOff) {
            --job.attempts;
            job.notBefore = now.addSecs(secondsAfterOutage);
        } else if (error.kind == Kind::NeedsConsent) {
            job.state = Job::State::Waiting;
            job.isCleared = false;
        } else if (noticeFor(error) == "retries"_L1 && job.attempts <= settings.retries) {
            job.notBefore = now.addSecs(secondsBeforeRetry(job, settings));
        } else if (job.wake.isSoft()) {
            // A comment that may not have been meant for the agent gets no word from it.
            job.state = Job::State::Failed;
            job.notice.clear();
        } else {
            job.state = Job::State::Publishing;
            job.notice = noticeFor(error);
            isNoticeDue = true;
        }
    });
    if (!isOurs)
        return failure(isOurs);
    return *isOurs && isNoticeDue;
}

void JobAttempt::limitTo(std::chrono::seconds limit)
{
    m_services.clock->after(limit, this, [this] {
        m_isOverdue = true;
        stop();
    });
}

void JobAttempt::follow(const LiveRunPtr &live)
{
    emit m_log->runStarted(live);
    connect(m_lifetime.get(), &Lifetime::closing, live.get(), &LiveRun::cancel);
    connect(live.get(), &LiveRun::noted, this, [this, run = &live->run()](const TranscriptEntry &part) {
        if (part.kind != TranscriptEntry::Kind::Step && part.kind != TranscriptEntry::Kind::Warning)
            return;
        QJsonObject event = eventJson(*run, part);
        event.insert(u"job"_s, m_job.id);
        emit m_log->logged(event);
    });
}

/// From the event loop, since the task that this wakes may end and destroy us.
void JobAttempt::stop()
{
    QMetaObject::invokeMethod(
        m_lifetime.get(), [lifetime = std::weak_ptr(m_lifetime)] { lifetime.lock()->close(); }, Qt::QueuedConnection);
}

void JobAttempt::stopIfFinishedElsewhere()
{
    if (const auto stored = JobStore(m_services.database).load(m_job.id); stored && stored->isFinished())
        stop();
}

} // namespace proofdeck
