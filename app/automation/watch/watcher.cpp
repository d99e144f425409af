#include "app/automation/watch/watcher.h"

#include "app/automation/run/turnfolder.h"
#include "app/automation/watch/jobrun.h"
#include "app/automation/watch/poll.h"
#include "app/automation/watch/queue.h"
#include "app/review/settingsfile.h"

namespace proofdeck {

namespace {

/// Among the problems, whose other keys are addresses.
constexpr auto workProblemKey = "jobs"_L1;
constexpr int mostDoublings = 4;
constexpr qint64 secondsWorthAwaiting = 120;

/// The locks are the task's, so that they last for as long as it does.
Task<> attemptHolding(Lock /*slot*/, Lock /*job*/, Task<> attempt)
{
    co_return co_await attempt;
}

Result<bool> isMemoryLocked(const Services &services, const QString &memory)
{
    const auto lock = lockMemory(services, memory);
    if (!lock && lock.error().kind != Error::Kind::Conflict)
        return failure(lock);
    return !lock;
}

} // namespace

Watcher::Watcher(Services services) : m_services(std::move(services)), m_lifetime(Lifetime::within(*m_services.network))
{
}

Watcher::~Watcher()
{
    disconnect();
    m_lifetime->close();
}

void Watcher::poll(bool keepsOn)
{
    m_keepsOn = m_keepsOn || keepsOn;
    if (m_isPolling || m_lifetime->isClosed())
        return;
    m_isPolling = true;
    const auto read = loadSettings(m_services);
    m_problems.remove({});
    m_problems.remove(workProblemKey);
    if (!read)
        notePoll({}, failure(read));
    QList<RepoRef> repos = read ? read->watched : QList<RepoRef>();
    m_problems.removeIf([&](const auto &problem) {
        return !problem.key().isEmpty() && std::ranges::count(repos, QUrl(problem.key()), &RepoRef::webUrl) == 0;
    });
    // The first poll, and one that a person asks for, look at everything.
    const bool isOnSchedule = std::exchange(m_isPollDue, false);
    if (isOnSchedule)
        repos.removeIf([this](const RepoRef &repo) {
            return m_backoffs.value(repo.webUrl().toString()).notBefore > m_services.clock->now();
        });
    emit changed();
    pollNext(repos, !isOnSchedule);
}

void Watcher::work(const std::optional<QList<qint64>> &only)
{
    m_only = only ? only : m_only;
    const auto begun = m_lifetime->isClosed() ? QDateTime() : beginDueJobs();
    if (!begun)
        noteWorkProblem(begun.error());
    const QDateTime now = m_services.clock->now();
    const QDateTime nextRetry = begun ? *begun : QDateTime();
    m_awaitsRetry = nextRetry.isValid() && now.secsTo(nextRetry) <= secondsWorthAwaiting;
    m_nextRetry = std::make_unique<QObject>();
    if (nextRetry.isValid())
        m_services.clock->after(std::chrono::milliseconds(now.msecsTo(nextRetry)), m_nextRetry.get(),
                                [this] { QMetaObject::invokeMethod(this, [this] { work(); }, Qt::QueuedConnection); });
    emit changed();
}

Result<QDateTime> Watcher::beginDueJobs()
{
    const auto jobs = listJobs(m_services);
    if (!jobs)
        return failure(jobs);
    const QDateTime now = m_services.clock->now();
    QDateTime nextRetry;
    const auto comeBackAt = [&](const QDateTime &time) {
        nextRetry = nextRetry.isValid() ? std::min(nextRetry, time) : time;
    };
    bool hasRoom = true;
    // A memory's jobs go one at a time and in their order.
    QSet<QString> busyMemories;
    QSet<QString> delayedMemories;
    for (const Job &job : *jobs) {
        if (m_working.contains(job.id) || (job.isActive() && job.isHandedOver)) {
            busyMemories.insert(job.memory);
        } else if (job.isActive()) {
            const auto lock = tryLockJob(m_services, job.id);
            if (!lock)
                return failure(lock);
            if (!*lock)
                busyMemories.insert(job.memory);
        }
    }
    for (const Job &job : *jobs) {
        const bool isOurs = !job.isHandedOver && (job.state == Job::State::Queued || job.isActive())
            && (!m_only || m_only->contains(job.id));
        if (!isOurs || m_working.contains(job.id) || delayedMemories.contains(job.memory))
            continue;
        const auto isLocked = isMemoryLocked(m_services, job.memory);
        if (!isLocked)
            return failure(isLocked);
        const bool isHeldUp = busyMemories.contains(job.memory) || *isLocked;
        const bool isDelayed = job.notBefore.isValid() && job.notBefore > now;
        // One that waits for a check to end lets the comments pass.
        if (isDelayed && job.runId == 0 && job.wake.task.kind->subject == RunKind::Subject::Checks) {
            comeBackAt(job.notBefore);
            continue;
        }
        busyMemories.insert(job.memory);
        if (isDelayed) {
            comeBackAt(job.notBefore);
            delayedMemories.insert(job.memory);
            continue;
        }
        const auto isBegun = hasRoom && !isHeldUp ? begin(job, settings().jobsAtOnce) : false;
        if (!isBegun)
            return failure(isBegun);
        if (!*isBegun) {
            hasRoom = hasRoom && isHeldUp;
            // No poll will come back to it.
            if (m_only)
                comeBackAt(now.addSecs(1));
        }
    }
    return nextRetry;
}

void Watcher::stop()
{
    m_lifetime->close();
    work();
}

void Watcher::pollNext(QList<RepoRef> repos, bool isThorough)
{
    if (repos.isEmpty() || m_lifetime->isClosed()) {
        endPoll();
        return;
    }
    const RepoRef repo = repos.takeFirst();
    whenDone(pollRepository(m_services, m_lifetime, m_log, repo, isThorough), this, [=, this](const Result<> &outcome) {
        notePoll(repo, outcome);
        pollNext(repos, isThorough);
    });
}

void Watcher::notePoll(const RepoRef &repo, const Result<> &outcome)
{
    const QString address = repo.server.isEmpty() ? QString() : repo.webUrl().toString();
    if (outcome || outcome.error().kind == Error::Kind::Cancelled) {
        m_problems.remove(address);
        m_backoffs.remove(address);
        return;
    }
    Backoff &backoff = m_backoffs[address];
    backoff.failures = std::min(backoff.failures + 1, mostDoublings);
    backoff.notBefore = m_services.clock->now().addSecs(settings().interval.count() << backoff.failures);
    m_problems.insert(address, outcome.error());
    m_log->warn(u"poll"_s, outcome.error().text(),
                {{u"repository"_s, address.isEmpty() ? QJsonValue() : repo.fullName()}});
}

void Watcher::endPoll()
{
    m_nextPoll = std::make_unique<QObject>();
    m_isPollDue = false;
    if (m_keepsOn) {
        m_services.clock->after(settings().interval, m_nextPoll.get(), [this] {
            m_isPollDue = true;
            QMetaObject::invokeMethod(this, [this] { poll(true); }, Qt::QueuedConnection);
        });
    }
    m_isPolling = false;
    work();
}

Result<bool> Watcher::begin(const Job &job, int mostAtOnce)
{
    Lock slot;
    for (int number = 0; number < mostAtOnce && !slot; ++number) {
        const auto tried = tryLock(m_services.folders.data + u"/work/slot-%1.lock"_s.arg(number));
        if (!tried)
            return failure(tried);
        slot = *tried;
    }
    if (!slot)
        return false;
    const auto lock = tryLockJob(m_services, job.id);
    if (!lock)
        return failure(lock);
    if (!*lock)
        return true;
    m_working.insert(job.id);
    whenDone(attemptHolding(slot, *lock, attemptJob(m_services, m_lifetime, m_log, job.id)), this,
             [this, id = job.id](const Result<> &done) {
                 if (!done)
                     noteWorkProblem(done.error(), {{u"job"_s, id}});
                 // From the event loop, when the task has let go of its locks. After a fault of the store, the next
                 // poll tries again.
                 QMetaObject::invokeMethod(
                     this,
                     [this, id, goesOn = done.has_value()] {
                         m_working.remove(id);
                         if (goesOn)
                             work();
                         else
                             emit changed();
                     },
                     Qt::QueuedConnection);
             });
    return true;
}

void Watcher::noteWorkProblem(const Error &problem, const QJsonObject &about)
{
    m_problems.insert(workProblemKey, problem);
    m_log->warn(u"job"_s, problem.text(), about);
}

WatchSettings Watcher::settings() const
{
    // Each poll reports settings that cannot be read, and no job runs with them.
    return loadSettings(m_services).value_or(Settings()).watch;
}

} // namespace proofdeck
