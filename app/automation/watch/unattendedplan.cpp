#include "app/automation/watch/unattendedplan.h"

#include "app/automation/taskfacts.h"
#include "app/automation/watch/caps.h"
#include "app/automation/watch/queue.h"
#include "models/rules/clearedtexts.h"
#include "models/rules/wakes.h"
#include "models/rules/watchdog.h"

namespace proofdeck {

namespace {

/// Labels that are added together arrive one by one, so the one that excludes the agent may have come after the poll.
bool isLabelOverruled(const Job &job, const SnapshotPtr &snapshot, const QString &agent, const RepoConfig &config)
{
    if (job.wake.reasonText() != "label"_L1 || config.source == RepoConfig::Source::Fallback)
        return false;
    // Proofdeck itself has taken the label off.
    if ((job.runId != 0 || job.isRetried) && job.wake.task.kind->continuesConversation)
        return false;
    return std::ranges::none_of(findNewWakes(snapshot, agent, config, {}, false, {}),
                                [&](const Wake &wake) { return !wake.reason && wake.task == job.wake.task; });
}

} // namespace

Job withLivingRequest(Job job, const ReviewSnapshot &snapshot)
{
    Wake &wake = job.wake;
    while (!findComment(snapshot.topic, snapshot.discussion, wake.request.id) && !wake.companions.isEmpty()) {
        const qint64 next = wake.companions.takeFirst();
        wake.request = findComment(snapshot.topic, snapshot.discussion, next).value_or(wake.request);
        wake.task.commentId = wake.request.id;
    }
    return job;
}

QString reasonToSkip(const Job &job, const SnapshotPtr &loaded, const QString &agent, const RepoConfig &config)
{
    const ReviewSnapshot &snapshot = *loaded;
    if (isAnswered(job.wake, snapshot.discussion, snapshot.viewer, agent))
        return Tr::tr("It was answered elsewhere.");
    if (snapshot.topic.state != Topic::State::Open)
        return Tr::tr("%1 is no longer open.").arg(job.ref.label());
    if (isLabelOverruled(job, loaded, agent, config))
        return Tr::tr("Its labels no longer start the agent.");
    if (job.wake.task.kind->subject == RunKind::Subject::Checks
        && findChecksWake(snapshot, agent, config, {}).value_or(Wake()).key != job.wake.key)
        return Tr::tr("Those checks no longer call for the agent.");
    const auto comment = findComment(snapshot.topic, snapshot.discussion, job.wake.request.id);
    return comment ? QString() : Tr::tr("The comment was deleted.");
}

Task<RunPlan> planUnattended(WatchContext context, Job job, SnapshotPtr snapshot)
{
    if (const auto room = co_await requireRoomUnderCaps(context, job, snapshot); !room)
        co_return failure(room);
    RuleContext ruleContext{snapshot, context.settings};
    const auto strangers = co_await findStrangers(context.forge, ruleContext);
    if (!strangers)
        co_return failure(strangers);
    const auto earlier = changesLeftFor(context.services, job);
    if (!earlier)
        co_return failure(earlier);
    if (const QString author = whoSwappedText(job, *snapshot, *strangers); !author.isEmpty())
        co_return failure(
            Error::Kind::NeedsConsent,
            Tr::tr("%1, who is not known to have write access, changed their text after this was asked for.")
                .arg(author));
    ruleContext.strangers = *strangers;
    const auto facts = co_await loadTaskFacts(context.services, context.forge, snapshot, job.wake.task);
    if (!facts)
        co_return failure(facts);
    auto plan = planRun(ruleContext, seedRequestFor(job, ruleContext.seedRequest(job.wake.task, *facts)));
    if (!plan)
        co_return plan;
    plan->isAttended = false;
    plan->isUnattended = true;
    plan->trigger = job.wake.key;
    plan->memory = job.memory;
    plan->startsFrom = *earlier;
    co_return plan;
}

} // namespace proofdeck
