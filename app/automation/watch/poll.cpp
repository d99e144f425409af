#include "app/automation/watch/poll.h"

#include "app/automation/watch/checkjobs.h"
#include "app/automation/watch/intake.h"
#include "app/automation/watch/logging.h"
#include "app/store/watchstore.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

/// Forges count whole seconds, so a change in the second of the one before shows no new time. Only a reading that began
/// this long after we learnt of a change is sure to have all of that second.
constexpr qint64 secondsToSettle = 2;
/// A change can be stored with a time from before one that we have seen.
constexpr qint64 secondsOfOverlap = 60;
constexpr int mostFailures = 3;

using Topics = QMap<int, WatchedTopic>;

bool isUnread(const WatchedTopic &topic)
{
    return !topic.read.isValid() || topic.noticed.secsTo(topic.read) < secondsToSettle;
}

/// By topic, the forge's time of the last change that its lists show.
Task<QHash<int, QDateTime>> askWhatChanged(ForgePtr forge, RepoRef repo, Topics known)
{
    QDateTime since;
    for (const WatchedTopic &topic : std::as_const(known))
        since = since.isValid() ? std::max(since, topic.changed) : topic.changed;
    // It stays the same while nothing happens, so that the answer can be a 304.
    since = since.addSecs(-secondsOfOverlap);
    const auto listed = co_await forge->topics().list(repo, {since, !since.isValid()});
    if (!listed)
        co_return failure(listed);
    // An edit does not count as a change of its topic.
    Result<QHash<int, QDateTime>> changes;
    if (since.isValid())
        changes = co_await forge->comments().commentedSince(repo, since);
    if (!changes)
        co_return changes;
    for (const ListedTopic &row : *listed)
        changes->insert(row.topic.ref.number, std::max(row.updated, changes->value(row.topic.ref.number, row.updated)));
    co_return changes;
}

QList<WatchedTopic> dueForReading(const Topics &topics, qsizetype mostRereadings)
{
    QList<WatchedTopic> due;
    QList<WatchedTopic> inTurn;
    for (const WatchedTopic &topic : topics) {
        if (isUnread(topic))
            due.append(topic);
        else if (topic.needsRereading)
            inTurn.append(topic);
    }
    // One that keeps failing must not keep the others from their turn.
    std::ranges::sort(due, std::greater(), &WatchedTopic::changed);
    std::ranges::sort(inTurn, {}, &WatchedTopic::read);
    return due + inTurn.mid(0, mostRereadings);
}

Result<Topics> noteChanges(const Services &services, const WatchStore &store, Topics topics,
                           const QHash<int, QDateTime> &changes)
{
    const auto saved = services.database->transaction([&]() -> Result<> {
        for (const auto &[number, changed] : changes.asKeyValueRange()) {
            WatchedTopic &topic = topics[number];
            if (topic.changed.isValid() && topic.changed >= changed)
                continue;
            topic = {number, changed, QDateTime::currentDateTimeUtc(), {}, topic.needsRereading};
            if (auto done = store.save(topic); !done)
                return done;
        }
        return {};
    });
    return saved ? Result<Topics>(topics) : failure(saved);
}

Task<> queueFailedChecks(WatchContext context, WatchLogPtr log, RepoRef repo)
{
    const auto jobs = co_await jobsForChecks(context, log, repo);
    const auto added = jobs && !jobs->isEmpty() ? enqueueJobs(context.services, *log, *jobs) : jobs;
    co_return added ? Result<>() : failure(added);
}

} // namespace

Task<> pollRepository(Services services, LifetimePtr lifetime, WatchLogPtr log, RepoRef repo, bool isThorough)
{
    const auto lock =
        tryLock(services.folders.data + u"/work/poll-%1.lock"_s.arg(fingerprintOf({repo.key()}).left(12)));
    if (!lock)
        co_return failure(lock);
    if (!*lock) {
        qCDebug(lcWatch) << "another program is polling" << repo.fullName();
        co_return Result<>();
    }
    services.isBackground = true;
    const auto context = co_await loadWatchContext(services, repo);
    if (!context)
        co_return failure(context);
    QObject polling;
    QObject::connect(lifetime.get(), &Lifetime::closing, &polling, [forge = context->forge] { forge->cancelReads(); });
    const WatchStore store(services.database, repo);
    const auto known = store.topics();
    if (!known)
        co_return failure(known);
    const auto changes = co_await askWhatChanged(context->forge, repo, *known);
    if (!changes)
        co_return failure(changes);
    const auto topics = noteChanges(services, store, *known, *changes);
    if (!topics)
        co_return failure(topics);

    Result<> outcome;
    int failures = 0;
    const qsizetype usualRereadings = context->forge->capabilities().listsLineEdits ? 1 : 10;
    const QList<WatchedTopic> due = dueForReading(*topics, isThorough ? topics->size() : usualRereadings);
    qCDebug(lcWatch) << repo.fullName() << "lists" << changes->size() << "changed topics, and" << due.size()
                     << "are to be read";
    for (WatchedTopic topic : due) {
        if (lifetime->isClosed())
            co_return cancelled();
        topic.read = QDateTime::currentDateTimeUtc();
        const auto needsRereading = co_await readTopicForWakes(*context, log, {repo, topic.number});
        // What is wrong with one topic must not slow the repository, and may pass. It is read again in its turn.
        topic.needsRereading = !needsRereading || *needsRereading;
        const bool isOwnFault = !needsRereading
            && (needsRereading.error().kind == Error::Kind::Refused
                || needsRereading.error().kind == Error::Kind::TooLarge);
        if (isOwnFault)
            log->warn(u"poll"_s, needsRereading.error().text(), {{u"topic"_s, TopicRef{repo, topic.number}.label()}});
        const Result<> done = needsRereading || isOwnFault ? store.save(topic) : failure(needsRereading);
        outcome = done ? outcome : done;
        failures += done ? 0 : 1;
        if (failures == mostFailures
            || (!done
                && (done.error().kind == Error::Kind::RateLimited || done.error().kind == Error::Kind::Cancelled)))
            break;
    }
    if (outcome)
        outcome = co_await queueFailedChecks(*context, log, repo);
    if (outcome)
        log->info(u"poll"_s, Tr::tr("Read %n topics.", nullptr, int(due.size())), {{u"repository"_s, repo.fullName()}});
    co_return outcome;
}

} // namespace proofdeck
