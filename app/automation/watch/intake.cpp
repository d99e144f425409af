#include "app/automation/watch/intake.h"

#include "app/automation/watch/logging.h"
#include "app/automation/watch/queue.h"
#include "app/review/load/snapshotload.h"
#include "app/store/jobstore.h"
#include "app/store/watchstore.h"
#include "models/rules/agentwork.h"
#include "models/rules/clearedtexts.h"
#include "models/rules/watchdog.h"

namespace proofdeck {

namespace {

QString memoryOf(const Job &job, const Topic &topic, const WatchContext &context)
{
    if (!context.settings.hasMemoryPerThread || job.wake.task.kind->continuesConversation)
        return conversationKey(topic, context.viewer, context.settings.agent);
    // A comment whose thread is unknown may be a reply, and must not be taken for the start of one.
    return job.ref.key() + (job.root ? u"#thread-%1"_s.arg(*job.root) : u"#comment-%1"_s.arg(job.wake.request.id));
}

/// Empty if its author may start a run without a person.
Task<QString> reasonToWait(WatchContext context, Job job)
{
    const QString login = job.wake.request.author.login;
    // Its own pull request. An app is nobody's collaborator.
    if (job.wake.task.kind == runkinds::fixChecks() && context.poster.user.is(login))
        co_return QString();
    const auto mayWrite = co_await context.forge->repositories().hasWriteAccess(job.ref.repo, login);
    if (!mayWrite && (mayWrite.error().kind == Error::Kind::Cancelled || mayWrite.error().isOutage()))
        co_return failure(mayWrite);
    if (!mayWrite)
        co_return Tr::tr("Whether %1 has write access could not be read. %2").arg(login, mayWrite.error().message);
    co_return *mayWrite ? QString() : Tr::tr("%1 is not known to have write access.").arg(login);
}

/// Gives the job that it replaces, if there is one.
Result<std::optional<Job>> supersede(const Services &services, const Job &job)
{
    const JobStore store(services.database);
    const auto open = store.open();
    if (!open)
        return failure(open);
    for (const Job &running : *open) {
        if (!job.isCleared || !job.wake.isMention() || running.memory != job.memory
            || running.state != Job::State::Running || running.isHandedOver || !running.notice.isEmpty()
            || !running.wake.request.author.is(job.wake.request.author.login))
            continue;
        // A comment could not finish the implementation of an issue, nor the work on another topic.
        if (running.wake.task.kind->startStage || running.ref.key() != job.ref.key())
            continue;
        // Its changes may be pushed already, and must get their reply.
        const auto run = loadRunOf(services, running);
        if (!run)
            return failure(run);
        if (run->wasTried())
            continue;
        const auto replaced = store.change(running.id, [&](Job &old) {
            old.state = Job::State::Superseded;
            old.note = Tr::tr("A newer request by %1 replaced it.").arg(job.wake.request.author.login);
            return true;
        });
        return replaced ? Result<std::optional<Job>>(*replaced) : failure(replaced);
    }
    return std::nullopt;
}

bool isAskedAlready(const QList<Job> &open, const Job &job)
{
    return !job.wake.reason && std::ranges::any_of(open, [&](const Job &other) {
        return other.ref.key() == job.ref.key() && other.wake.task == job.wake.task && other.state == job.state
            && job.wake.task.kind->subject != RunKind::Subject::Checks && other.attempts == 0;
    });
}

/// Empty unless the job is about the checks of an earlier head, or its label was taken off before it began.
QString whatOvertook(const Job &job, const Topic &topic, const Discussion &discussion)
{
    if (job.wake.task.kind->subject == RunKind::Subject::Checks && job.wake.key != checksKey(topic.revision().head))
        return Tr::tr("There was a push meanwhile.");
    for (const TopicEvent &event : discussion.events) {
        if (job.wake.key == eventKey(event) && event.kind == TopicEvent::Kind::LabelAdded && job.runId == 0
            && !job.isRetried && std::ranges::count(topic.labels, event.label.name, &Label::name) == 0)
            return Tr::tr("The label %1 was removed.").arg(event.label.name);
    }
    return {};
}

/// Somebody else ran the agent on it, its topic was closed, or something has overtaken it.
Result<> closeSettledJobs(const WatchContext &context, WatchLog &log, const Topic &topic, const Discussion &discussion)
{
    const JobStore store(context.services.database);
    const bool isClosed = topic.state != Topic::State::Open;
    const auto open = store.open();
    if (!open)
        return failure(open);
    for (const Job &waiting : *open) {
        const QString overtaken = whatOvertook(waiting, topic, discussion);
        const bool isOvertaken = !overtaken.isEmpty();
        if (waiting.state != Job::State::Waiting || waiting.ref.key() != topic.ref.key()
            || !(isClosed || isOvertaken
                 || isAnswered(waiting.wake, discussion, context.viewer, context.settings.agent)))
            continue;
        const auto closed = store.change(waiting.id, [&](Job &job) {
            job.note = isClosed ? Tr::tr("%1 is no longer open.").arg(topic.ref.label())
                : isOvertaken   ? overtaken
                                : Tr::tr("It was answered elsewhere.");
            return std::exchange(job.state, isClosed || isOvertaken ? Job::State::Dismissed : Job::State::Done)
                == Job::State::Waiting;
        });
        if (!closed)
            return failure(closed);
        log.noteJob(*closed);
    }
    return {};
}

/// Gives the one that `seen` had. Empty on first sight.
QString replaceOpeningPrint(Seen &seen, const Topic &topic)
{
    constexpr auto prefix = "print-"_L1;
    const QString former = seen.keys().filter(QRegularExpression(u'^' + QString(prefix))).value(0);
    seen.remove(former);
    seen.insert(prefix + openingPrint(topic.title, topic.body), false);
    return former.mid(prefix.size());
}

Task<QList<Wake>> newWakesOn(WatchContext context, SnapshotPtr snapshot, Seen seen)
{
    const bool hasNewLabel =
        std::ranges::any_of(everythingIn(snapshot->topic, snapshot->discussion, context.settings.agent).keys(),
                            [&](const QString &key) { return key.startsWith("label"_L1) && !seen.contains(key); });
    if (!hasNewLabel)
        co_return findNewWakes(snapshot, context.settings.agent, RepoConfig(), seen, seen.isEmpty(),
                               context.services.clock->now());
    const auto config = co_await loadWatchedConfig(context, snapshot->topic.ref.repo);
    if (!config)
        co_return failure(config);
    // An event is judged once, so the labels that it is judged by must not be older than it.
    const auto topic = co_await context.forge->topics().topic(snapshot->topic.ref);
    if (!topic)
        co_return failure(topic);
    const auto relabelled = std::make_shared<ReviewSnapshot>(*snapshot);
    relabelled->topic.labels = topic->labels;
    co_return findNewWakes(relabelled, context.settings.agent, *config, seen, seen.isEmpty(),
                           context.services.clock->now());
}

/// Threads take the diff, so that is loaded only if there are any.
Task<SnapshotPtr> snapshotWithThreads(WatchContext context, TopicRef ref, Topic topic, Discussion discussion)
{
    if (!discussion.inlineComments.isEmpty())
        co_return co_await loadSnapshot(context.forge, ref);
    co_return std::make_shared<ReviewSnapshot>(ReviewSnapshot{.topic = topic,
                                                              .viewer = context.viewer,
                                                              .discussion = discussion,
                                                              .capabilities = context.forge->capabilities()});
}

} // namespace

Task<QList<Job>> makeJobs(WatchContext context, Topic topic, Discussion discussion, SnapshotPtr snapshot,
                          QList<Wake> wakes)
{
    const auto isOnLine = [](const Wake &wake) { return wake.request.kind == Comment::Kind::Inline; };
    if (!snapshot && std::ranges::any_of(wakes, isOnLine))
        snapshot = (co_await lookUpThreads(context.services, topic.ref)).value_or(nullptr);
    QList<Job> jobs;
    for (const Wake &wake : std::as_const(wakes)) {
        Job job{.ref = topic.ref, .title = topic.title, .wake = wake};
        if (!isOnLine(wake))
            job.root = wake.request.id;
        else if (const Thread *thread = snapshot ? findThread(snapshot->threads, wake.request.id) : nullptr)
            job.root = thread->id();
        job.memory = memoryOf(job, topic, context);
        // An edit is asked for when it is made, and not when the comment was.
        if (wake.reason == TriggerReason::EditedMention)
            job.wake.request.created = context.services.clock->now();
        if (context.settings.isUnattended) {
            const auto reason = co_await reasonToWait(context, job);
            if (!reason)
                co_return failure(reason);
            job.note = *reason;
            job.isCleared = reason->isEmpty();
        }
        job.clearedTexts = job.isCleared ? textPrintsOf(topic, discussion) : TextPrints();
        job.state = job.isCleared ? Job::State::Queued : Job::State::Waiting;
        jobs.append(job);
    }
    co_return jobs;
}

void setClearedOpeningPost(QList<Job> &jobs, const QString &print)
{
    if (print.isEmpty())
        return;
    for (Job &job : jobs)
        job.clearedTexts.insert(0, print);
}

Result<QList<Job>> enqueueJobs(const Services &services, WatchLog &log, const QList<Job> &jobs,
                               const std::function<Result<>()> &record)
{
    const JobStore store(services.database);
    QList<Job> added;
    QList<Job> replaced;
    const auto done = services.database->transaction([&]() -> Result<> {
        for (Job job : jobs) {
            const auto known = store.find(job.ref, job.wake.key);
            if (!known)
                return failure(known);
            const auto open = store.open();
            if (!open)
                return failure(open);
            if (*known || isAskedAlready(*open, job))
                continue;

            const auto superseded = supersede(services, job);
            if (!superseded)
                return failure(superseded);
            if (const std::optional<Job> &old = *superseded) {
                replaced.append(*old);
                job.supersededRunId = old->runId == 0 ? old->supersededRunId : old->runId;
                job.superseded = old->wake.request;
                if (!old->wake.reason)
                    job.superseded->body = old->wake.explanation;
            }
            const auto id = store.add(job);
            if (!id)
                return failure(id);
            added.emplace_back(job).id = *id;
        }
        return record ? record() : Result<>();
    });
    if (!done)
        return failure(done);
    for (const Job &job : replaced + added)
        log.noteJob(job);
    return added;
}

Task<bool> readTopicForWakes(WatchContext context, WatchLogPtr log, TopicRef ref)
{
    const QString agent = context.settings.agent;
    const WatchStore store(context.services.database, ref.repo);
    const auto seen = store.seen(ref.number);
    if (!seen)
        co_return failure(seen);
    auto topic = co_await context.forge->topics().topic(ref);
    if (!topic && topic.error().kind == Error::Kind::NotFound)
        co_return false;
    if (!topic)
        co_return failure(topic);
    const bool isOpen = topic->state == Topic::State::Open;
    Result<Discussion> discussion;
    if (isOpen)
        discussion = co_await context.forge->comments().discussion(*topic, context.viewer);
    if (!discussion)
        co_return failure(discussion);
    if (const auto closed = closeSettledJobs(context, *log, *topic, *discussion); !closed)
        co_return failure(closed);
    if (!isOpen)
        co_return false;

    const bool hasNews = !std::ranges::all_of(everythingIn(*topic, *discussion, agent).keys(),
                                              [&](const QString &key) { return seen->contains(key); });
    SnapshotPtr snapshot;
    QList<Wake> wakes;
    if (hasNews) {
        const auto loaded = co_await snapshotWithThreads(context, ref, *topic, *discussion);
        if (!loaded)
            co_return failure(loaded);
        snapshot = *loaded;
        const auto found = co_await newWakesOn(context, snapshot, *seen);
        if (!found)
            co_return failure(found);
        wakes = *found;
        topic = snapshot->topic;
        discussion = snapshot->discussion;
    }
    wakes += findEditWakes(*topic, *discussion, context.viewer, agent, *seen);
    wakes.removeIf([&](const Wake &wake) { return isAnswered(wake, *discussion, context.viewer, agent); });
    qCDebug(lcWatch) << ref.label() << "has" << wakes.size() << "unanswered requests; anything new:" << hasNews;

    auto jobs = co_await makeJobs(context, *topic, *discussion, snapshot, joinedByPerson(wakes, *topic));
    if (!jobs)
        co_return failure(jobs);
    Seen now = *seen;
    // No forge says when an opening post was edited, so an edit since the last poll may have followed the request.
    setClearedOpeningPost(*jobs, replaceOpeningPrint(now, *topic));
    now.insert(everythingIn(*topic, *discussion, agent));
    const auto added = enqueueJobs(context.services, *log, *jobs, [&] { return store.setSeen(ref.number, now); });
    if (!added)
        co_return failure(added);
    co_return std::ranges::any_of(discussion->reviews, &Review::saysSomething)
        || (!discussion->inlineComments.isEmpty() && !context.forge->capabilities().listsLineEdits);
}

} // namespace proofdeck
