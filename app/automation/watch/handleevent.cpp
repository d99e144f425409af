#include "app/automation/watch/handleevent.h"

#include "app/automation/watch/checkjobs.h"
#include "app/automation/watch/intake.h"
#include "app/automation/watch/notice.h"
#include "app/automation/watch/queue.h"
#include "app/review/load/snapshotload.h"
#include "app/review/settingsfile.h"
#include "app/store/jobstore.h"
#include "models/rules/prose.h"

namespace proofdeck {

namespace {

constexpr qint64 secondsOfCatchingUp = 3600;
constexpr auto silenceReaction = "+1"_L1;

/// The server is always one of the settings. A payload may carry another of its addresses, or a stranger's.
Result<RepoRef> listedRepository(const Services &services, const ForgeEvent &event)
{
    const auto settings = loadSettings(services);
    if (!settings)
        return failure(settings);
    QList<RepoRef> named = settings->listed;
    named.removeIf(
        [&](const RepoRef &repo) { return repo.fullName().compare(event.repository, Qt::CaseInsensitive) != 0; });
    if (named.size() > 1)
        named.removeIf([&](const RepoRef &repo) { return !sameOrigin(repo.server, event.repositoryUrl); });
    if (named.isEmpty())
        return failure(Error::Kind::Refused,
                       Tr::tr("%1 is not among the repositories in %2.").arg(event.repository, settingsPath(services)),
                       Tr::tr("Add its url there, with unattended: true."));
    return named.first();
}

Task<QList<Job>> jobsForEdit(WatchContext context, TopicRef ref, ForgeEvent event)
{
    const QString agent = context.settings.agent;
    const auto topic = co_await context.forge->topics().topic(ref);
    if (!topic)
        co_return failure(topic);
    const auto discussion = co_await context.forge->comments().discussion(*topic, context.viewer);
    if (!discussion)
        co_return failure(discussion);
    const auto comment = commentOf(event, *topic, *discussion);
    QList<Wake> wakes;
    if (comment && topic->state == Topic::State::Open)
        wakes = findEditWakes(*topic, *discussion, context.viewer, agent,
                              {{commentKey(*comment), !findMentions(event.formerBody, agent).ranges.isEmpty()}});
    const auto marks = agentMarksIn(*discussion, context.viewer, agent);
    wakes.removeIf([&](const Wake &wake) {
        // The event of its creation may have come to it only after the edit.
        const auto answersThisText = [&](const auto &mark) {
            return mark.first.requests().contains(commentKey(wake.request))
                && mark.second.created >= wake.request.updated;
        };
        return isAnswered(wake, *discussion, context.viewer, agent) || std::ranges::any_of(marks, answersThisText);
    });
    co_return co_await makeJobs(context, *topic, *discussion, nullptr, wakes);
}

/// A request that is part of a job in the queue stays with that job.
Result<QList<Wake>> joinedWithStored(const Services &services, QList<Wake> wakes, const Topic &topic)
{
    const auto open = JobStore(services.database).open();
    if (!open)
        return failure(open);
    QList<Wake> stored;
    for (const Job &job : *open) {
        const auto isPart = [keys = job.wake.key.split(u'.')](const Wake &wake) { return keys.contains(wake.key); };
        if (job.ref.key() == topic.ref.key() && wakes.removeIf(isPart) > 0)
            stored.append(job.wake);
    }
    return stored + joinedByPerson(wakes, topic);
}

Task<QList<Job>> jobsForNews(WatchContext context, TopicRef ref, ForgeEvent event, bool catchesUp)
{
    const QString agent = context.settings.agent;
    const auto loaded = co_await loadSnapshot(context.forge, ref);
    if (!loaded)
        co_return failure(loaded);
    const ReviewSnapshot &snapshot = **loaded;
    const QDateTime now = context.services.clock->now();
    const auto config = co_await loadWatchedConfig(context, ref.repo);
    if (!config)
        co_return failure(config);
    QList<Wake> wakes = findNewWakes(*loaded, agent, *config, {}, false, now);
    const auto marks = agentMarksIn(snapshot.discussion, snapshot.viewer, agent);
    wakes.removeIf([&](const Wake &wake) {
        const auto answersItsEdit = [&](const auto &mark) {
            return wake.reason && mark.first.trigger.startsWith(commentKey(wake.request) + "-edit"_L1);
        };
        const auto isItsNotice = [&](const auto &mark) { return mark.first.requests().contains(wake.key); };
        const bool mayBeEdit = wake.isMention() && wake.request.kind != Comment::Kind::Inline;
        const QDateTime asked = mayBeEdit ? wake.request.updated : wake.request.created;
        const bool wasMissed = catchesUp && !wake.isSoft() && asked.secsTo(now) < secondsOfCatchingUp
            && std::ranges::none_of(marks, isItsNotice);
        // Gitea does not say which label changed, so an old one or another person's must not pass for it.
        const bool isOtherEvent =
            !wake.reason && (wake.request.created.daysTo(now) > 1 || !wake.request.author.is(event.sender));
        const bool isAskedFor =
            wasMissed || (!isOtherEvent && isWakeOf(event, wake, snapshot.topic, snapshot.discussion));
        return snapshot.topic.state != Topic::State::Open || std::ranges::any_of(marks, answersItsEdit) || !isAskedFor
            || isAnswered(wake, snapshot.discussion, snapshot.viewer, agent);
    });
    QList<Wake> unanswered;
    for (const Wake &wake : std::as_const(wakes)) {
        const auto reactions = co_await context.forge->reactions().list(ref, wake.request);
        // A summary that the forge keeps no comment for has no reactions either.
        if (!reactions && reactions.error().kind != Error::Kind::NotFound)
            co_return failure(reactions);
        if (std::ranges::none_of(reactions.value_or(QList<Reaction>()), [&](const Reaction &reaction) {
                return reaction.content == silenceReaction && isSameAccount(reaction.user.login, agent)
                    && reaction.created >= wake.request.created;
            }))
            unanswered.append(wake);
    }
    const auto joined = joinedWithStored(context.services, unanswered, snapshot.topic);
    if (!joined)
        co_return failure(joined);
    co_return co_await makeJobs(context, snapshot.topic, snapshot.discussion, *loaded, *joined);
}

Task<QList<Job>> jobsFor(WatchContext context, WatchLogPtr log, TopicRef ref, ForgeEvent event, bool catchesUp)
{
    const CheckedPulls checked{event.head, event.number};
    if (event.kind == ForgeEvent::Kind::Checks)
        co_return co_await jobsForChecks(context, log, ref.repo, checked);
    const bool isEdit = event.kind == ForgeEvent::Kind::Edit;
    Result<QList<Job>> edits;
    if (isEdit)
        edits = co_await jobsForEdit(context, ref, event);
    if (!edits || (isEdit && !catchesUp))
        co_return edits;
    auto jobs = co_await jobsForNews(context, ref, event, catchesUp);
    if (jobs && !edits->isEmpty()) {
        jobs->removeIf([&](const Job &job) { return job.wake.task == edits->first().wake.task; });
        jobs->append(*edits);
    }
    // The label that has the agent watch may come after the checks have failed.
    if (!jobs || (!catchesUp && event.kind != ForgeEvent::Kind::Label))
        co_return jobs;
    const auto failed = co_await jobsForChecks(context, log, ref.repo, checked);
    co_return failed ? *jobs + *failed : failed;
}

/// Every request that was joined into the job gets the reaction, since each is looked for by itself.
Task<QList<Comment>> requestsOf(ForgePtr forge, Job job)
{
    QList<Comment> requests{job.wake.request};
    if (!job.wake.key.contains(u'.'))
        co_return requests;
    const auto snapshot = co_await loadSnapshot(forge, job.ref);
    if (!snapshot)
        co_return failure(snapshot);
    for (const qint64 id : std::as_const(job.wake.companions)) {
        if (const auto comment = findComment((*snapshot)->topic, (*snapshot)->discussion, id))
            requests.append(*comment);
    }
    co_return requests;
}

Task<> markSilence(ForgePtr forge, Job job)
{
    const auto requests = co_await requestsOf(forge, job);
    if (!requests)
        co_return failure(requests);
    for (const Comment &request : *requests) {
        // An opening post stands for every label, so its reaction must be newer than the last.
        for (const bool isSet : {false, true}) {
            if (const auto done = co_await forge->reactions().setReaction(job.ref, request, silenceReaction, isSet);
                !done)
                co_return done;
        }
    }
    co_return Result<>();
}

} // namespace

Task<QList<qint64>> queueEvent(Services services, WatchLogPtr log, ForgeEvent event, bool catchesUp)
{
    const auto repo = listedRepository(services, event);
    if (!repo)
        co_return failure(repo);
    if ((event.number == 0 && event.head.isEmpty()) || (event.kind == ForgeEvent::Kind::Other && !catchesUp))
        co_return QList<qint64>();
    const TopicRef ref{*repo, event.number};
    const auto context = co_await loadWatchContext(services, *repo);
    if (!context)
        co_return failure(context);
    auto jobs = co_await jobsFor(*context, log, ref, event, catchesUp);
    if (!jobs)
        co_return failure(jobs);
    // A workflow may start minutes after its event, and the payload has the text of that moment.
    setClearedOpeningPost(*jobs, event.openingPrint);
    if (const auto added = enqueueJobs(services, *log, *jobs); !added)
        co_return failure(added);
    QList<qint64> ids;
    for (const Job &job : *jobs) {
        const auto stored = JobStore(services.database).find(job.ref, job.wake.key);
        if (!stored)
            co_return failure(stored);
        if (*stored)
            ids.append((*stored)->id);
    }
    co_return ids;
}

Task<> markUnansweredJobs(Services services, QList<qint64> ids)
{
    for (const qint64 id : std::as_const(ids)) {
        const auto stored = JobStore(services.database).load(id);
        const auto run = stored ? loadRunOf(services, *stored) : failure(stored);
        if (!run)
            co_return failure(run);
        Job job = *stored;
        const bool isSilent = run->state == Run::State::Silent;
        if (!isSilent && job.state != Job::State::Approval)
            continue;
        const auto context = co_await loadWatchContext(services, job.ref.repo);
        if (!context)
            co_return failure(context);
        job.notice = u"approval"_s;
        Result<> marked;
        if (isSilent)
            marked = co_await markSilence(context->poster.forge, job);
        else
            marked = co_await postNotice(*context, job);
        if (!marked)
            co_return marked;
    }
    co_return Result<>();
}

} // namespace proofdeck
