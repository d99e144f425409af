#include "app/automation/watch/handleevent.h"

#include "app/automation/settingsfile.h"
#include "app/automation/watch/intake.h"
#include "app/review/open.h"
#include "app/review/relabel.h"
#include "app/store/jobstore.h"
#include "models/rules/prose.h"

namespace proofdeck {

namespace {

constexpr qint64 secondsOfCatchingUp = 3600;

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

Task<QList<Job>> jobsForEdit(Station station, TopicRef ref, ForgeEvent event)
{
    const QString agent = station.settings.agent;
    const auto topic = co_await station.forge->topic(ref);
    const auto discussion = topic ? co_await station.forge->discussion(*topic, station.viewer) : failure(topic);
    if (!discussion)
        co_return failure(discussion);
    const auto comment = commentOf(event, *topic, *discussion);
    QList<Wake> wakes;
    if (comment && topic->state == Topic::State::Open)
        wakes = findEditWakes(*topic, *discussion, station.viewer, agent,
                              {{commentKey(*comment), !findMentions(event.formerBody, agent).ranges.isEmpty()}});
    wakes.removeIf([&](const Wake &wake) { return isAnswered(wake, *discussion, station.viewer, agent); });
    co_return co_await draftJobs(station, *topic, nullptr, wakes);
}

Task<QList<Job>> jobsForNews(Station station, TopicRef ref, ForgeEvent event, bool catchesUp)
{
    const QString agent = station.settings.agent;
    const auto loaded = co_await loadSnapshot(station.forge, ref);
    if (!loaded)
        co_return failure(loaded);
    const PullSnapshot &snapshot = **loaded;
    const QDateTime now = station.services.clock->now();
    QList<Wake> wakes = findNewWakes(*loaded, agent, co_await loadRepoConfig(station.forge, ref.repo), {}, false, now);
    const auto marks = agentMarksIn(snapshot.discussion, snapshot.viewer, agent);
    wakes.removeIf([&](const Wake &wake) {
        // One whose mention came with an edit, or that got a notice, has had its turn.
        const auto concerns = [&](const auto &mark) {
            return mark.first.trigger == wake.key
                || mark.first.trigger.startsWith(commentKey(wake.request) + "-edit"_L1);
        };
        const bool wasMissed = catchesUp && wake.isMention() && wake.request.created.secsTo(now) < secondsOfCatchingUp
            && std::ranges::none_of(marks, concerns);
        // Gitea does not say which label changed, so an old one must not pass for it.
        const bool isOldEvent = !wake.reason && wake.request.created.daysTo(now) > 1;
        return snapshot.topic.state != Topic::State::Open || isOldEvent
            || !(wasMissed || isWakeOf(event, wake, snapshot.topic, snapshot.discussion))
            || isAnswered(wake, snapshot.discussion, snapshot.viewer, agent);
    });
    co_return co_await draftJobs(station, snapshot.topic, *loaded, wakes);
}

} // namespace

Task<QList<qint64>> queueEvent(Services services, WatchLogPtr log, ForgeEvent event, bool catchesUp)
{
    const auto repo = listedRepository(services, event);
    if (!repo || event.kind == ForgeEvent::Kind::Other)
        co_return repo ? Result<QList<qint64>>() : failure(repo);
    const TopicRef ref{*repo, event.number};
    const auto station = co_await takeStation(services, *repo);
    if (!station)
        co_return failure(station);
    const auto jobs = co_await (event.kind == ForgeEvent::Kind::Edit ? jobsForEdit(*station, ref, event)
                                                                     : jobsForNews(*station, ref, event, catchesUp));
    if (const auto added = jobs ? enqueueJobs(services, *log, *jobs) : jobs; !added)
        co_return failure(added);
    QList<qint64> ids;
    for (const Job &job : *jobs) {
        if (const auto stored = JobStore(services.database).find(ref, job.wake.key).value_or(std::nullopt))
            ids.append(stored->id);
    }
    co_return ids;
}

} // namespace proofdeck
