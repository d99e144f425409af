#include "app/automation/watch/checkjobs.h"

#include "app/automation/watch/intake.h"
#include "app/review/load/snapshotload.h"
#include "app/store/jobstore.h"
#include "models/rules/watchdog.h"

namespace proofdeck {

namespace {

Task<QList<Job>> jobForChecksOf(WatchContext context, Topic pull, RepoConfig config)
{
    const QString agent = context.settings.agent;
    const auto known = JobStore(context.services.database).find(pull.ref, checksKey(pull.revision().head));
    if (!known)
        co_return failure(known);
    if (*known || !watchdogTask(pull, context.viewer, agent, config))
        co_return QList<Job>();
    const auto checks = co_await context.forge->checks().list(pull.ref.repo, pull.revision().head);
    if (!checks)
        co_return failure(checks);
    if (!haveEndedRed(*checks))
        co_return QList<Job>();
    const auto loaded = co_await loadSnapshot(context.forge, pull.ref);
    if (!loaded)
        co_return failure(loaded);
    const ReviewSnapshot &snapshot = **loaded;
    const auto wake = findChecksWake(snapshot, agent, config, context.services.clock->now());
    if (!wake)
        co_return QList<Job>();
    const QList<Wake> wakes{*wake};
    auto jobs = co_await makeJobs(context, snapshot.topic, snapshot.discussion, *loaded, wakes);
    // It is stored all the same, so that the next poll need not look again.
    if (jobs && isAnswered(*wake, snapshot.discussion, snapshot.viewer, agent)) {
        jobs->first().state = Job::State::Done;
        jobs->first().note = Tr::tr("It was answered elsewhere.");
    }
    co_return jobs;
}

} // namespace

Task<QList<Job>> jobsForChecks(WatchContext context, WatchLogPtr log, RepoRef repo, CheckedPulls which)
{
    if (!context.settings.watchesCi)
        co_return QList<Job>();
    const auto config = co_await loadWatchedConfig(context, repo);
    if (!config)
        co_return failure(config);
    const auto pulls = co_await context.forge->pulls().openPulls(repo);
    if (!pulls)
        co_return failure(pulls);
    QList<Job> jobs;
    for (const Topic &pull : *pulls) {
        if ((which.number != 0 && pull.ref.number != which.number)
            || (!which.head.isEmpty() && pull.revision().head != which.head))
            continue;
        const auto found = co_await jobForChecksOf(context, pull, *config);
        // What is wrong with one pull request must not stop the others.
        if (found)
            jobs += *found;
        else if (found.error().kind == Error::Kind::Refused || found.error().kind == Error::Kind::TooLarge
                 || found.error().kind == Error::Kind::NotFound)
            log->warn(u"checks"_s, found.error().text(), {{u"topic"_s, pull.ref.label()}});
        else
            co_return found;
    }
    co_return jobs;
}

} // namespace proofdeck
