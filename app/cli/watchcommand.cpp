#include "app/automation/watch/handleevent.h"
#include "app/automation/watch/watcher.h"
#include "app/cli/command.h"
#include "app/review/inputfile.h"
#include "app/review/settingsfile.h"
#include "app/system/console.h"
#include "app/system/stopsignal.h"

// `watch` and `handle-event`: two ways to feed the same watcher.

namespace proofdeck {

namespace {

/// A watcher whose log goes to standard output, and that stops cleanly on a signal.
class LoggedWatcher : public Watcher
{
public:
    explicit LoggedWatcher(const Services &services) : Watcher(services)
    {
        connect(log().get(), &WatchLog::logged, this,
                [](const QJsonObject &event) { console::printJson(QJsonDocument(event)); });
        connect(log().get(), &WatchLog::jobChanged, this, [this](const Job &job) {
            if (job.state == Job::State::Failed)
                failures.append(
                    Tr::tr("Job %1 on %2 failed. %3").arg(QString::number(job.id), job.ref.label(), job.note));
        });
        onStopSignal(this, [this] {
            isStopping = true;
            log()->info(u"stop"_s, Tr::tr("Stopping."));
            stop();
        });
    }

    QStringList failures;
    bool isStopping = false;
};

Task<> runUntilIdle(Services services, std::shared_ptr<LoggedWatcher> watcher, bool isService)
{
    while ((!watcher->isIdle() || (isService && !watcher->isStopping)) && !services.network->isClosed()) {
        co_await services.network->until(watcher.get(), &Watcher::changed);
        // Leaves the watcher's own call before anything can destroy it.
        std::ignore = co_await sleepFor(services.network, {});
    }
    QStringList failures = watcher->failures;
    for (const Error &problem : watcher->problems())
        failures.append(problem.text());
    co_return isService || failures.isEmpty() ? Result<>() : failure(Error::Kind::Refused, failures.join(u'\n'));
}

Task<> watch(Services services, bool isOnce)
{
    const auto settings = loadSettings(services);
    if (!settings)
        co_return failure(settings);
    if (settings->watched.isEmpty())
        co_return failure(
            Error::Kind::BadInput, Tr::tr("No repository in %1 has watch: true.").arg(settingsPath(services)),
            Tr::tr("Add one under repositories, or tick the box under Agent › Automation in the window."));
    const auto watcher = std::make_shared<LoggedWatcher>(services);
    watcher->log()->info(u"start"_s, Tr::tr("Watching %n repositories.", nullptr, int(settings->watched.size())));
    watcher->poll(!isOnce);
    co_return co_await runUntilIdle(services, watcher, !isOnce);
}

Task<> handleEvent(Services services, QString path, bool catchesUp)
{
    const auto saved = readInputFile(path);
    const auto event = saved ? parseForgeEvent(*saved) : failure(saved);
    if (!event)
        co_return failure(event);
    const auto watcher = std::make_shared<LoggedWatcher>(services);
    const auto jobs = co_await queueEvent(services, watcher->log(), *event, catchesUp);
    if (!jobs)
        co_return failure(jobs);
    if (jobs->isEmpty())
        watcher->log()->info(u"event"_s, Tr::tr("The event does not start the agent, or was answered already."));
    watcher->work(*jobs);
    const auto done = co_await runUntilIdle(services, watcher, false);
    const auto marked = co_await markUnansweredJobs(services, *jobs);
    co_return done ? marked : done;
}

CommandJob prepareWatch(const Arguments &arguments)
{
    std::ignore = arguments.words({});
    return [isOnce = arguments.has(u"once"_s)](const Services &services) { return watch(services, isOnce); };
}

CommandJob prepareHandleEvent(const Arguments &arguments)
{
    return [path = arguments.words({Tr::tr("file")}).first(), catchesUp = arguments.has(u"catch-up"_s)](
               const Services &services) { return handleEvent(services, path, catchesUp); };
}

} // namespace

Command watchCommand()
{
    return {u"watch"_s,
            Tr::tr("Poll the watched repositories, and run the jobs that may run unattended. Logs JSON lines."),
            {u"[--once]"_s},
            {u"--once"_s},
            {{u"once"_s, Tr::tr("Poll once, finish what may run, and exit.")}},
            prepareWatch};
}

Command handleEventCommand()
{
    return {
        u"handle-event"_s,
        Tr::tr("Run the agent for the event in one webhook or workflow payload. Logs JSON lines."),
        {u"FILE|- [--catch-up]"_s},
        {u"\"$GITHUB_EVENT_PATH\" --catch-up"_s},
        {{u"catch-up"_s, Tr::tr("Also answer the other requests of the last hour on the same pull request or issue.")}},
        prepareHandleEvent};
}

} // namespace proofdeck
