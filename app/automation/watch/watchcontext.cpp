#include "app/automation/watch/watchcontext.h"

#include "app/review/account/accounts.h"
#include "app/review/load/snapshotload.h"
#include "app/review/send/relabel.h"
#include "app/review/settingsfile.h"
#include "models/rules/prose.h"

namespace proofdeck {

void WatchLog::noteJob(const Job &job)
{
    write(job.state == Job::State::Failed ? u"warning"_s : u"info"_s, u"job"_s,
          job.note.isEmpty() ? job.wake.explanation : job.note,
          {{u"job"_s, job.id},
           {u"topic"_s, job.ref.label()},
           {u"state"_s, nameIn(jobStateNames, job.state)},
           {u"reason"_s, job.wake.reasonText()}});
    emit jobChanged(job);
}

void WatchLog::write(const QString &level, const QString &event, const QString &message, QJsonObject more)
{
    more.insert(u"time"_s, QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs));
    more.insert(u"level"_s, level);
    more.insert(u"event"_s, event);
    more.insert(u"message"_s, message);
    emit logged(more);
}

Task<WatchContext> loadWatchContext(Services services, RepoRef repo)
{
    services.role = hasAccount(services.as(Role::User), repo.server) ? Role::User : Role::Agent;
    auto settings = loadSettings(services, repo);
    if (!settings)
        co_return failure(settings);
    if (!hasAccount(services, repo.server))
        co_return failure(Error::Kind::SignInNeeded,
                          Tr::tr("Neither you nor the agent is signed in to %1.").arg(serverName(repo.server)));
    const auto poster = co_await findPostingAccount(services, repo);
    if (!poster)
        co_return failure(poster);
    if (!settings->isAgentGiven && poster->isAgent())
        settings->agent = poster->user.login;
    if (settings->agent.isEmpty())
        co_return failure(Error::Kind::BadInput,
                          Tr::tr("Proofdeck does not know which account is the agent in %1.").arg(repo.fullName()),
                          Tr::tr("Set agent_login in config.yaml."));
    // Its replies would be somebody else's comments, and wake it again.
    if (poster->services.role == Role::Agent && !isSameAccount(poster->user.login, settings->agent))
        co_return failure(
            Error::Kind::BadInput,
            Tr::tr("The agent is signed in as %1, but agent_login names %2.").arg(poster->user.login, settings->agent),
            Tr::tr("Make the two agree."));
    if (poster->services.role == services.role)
        co_return WatchContext{services, poster->forge, poster->user, *poster, *settings};
    const auto forge = co_await connectTo(services, repo.server);
    if (!forge)
        co_return failure(forge);
    const auto viewer = co_await (*forge)->accounts().viewer();
    if (!viewer)
        co_return failure(viewer);
    co_return WatchContext{services, *forge, *viewer, *poster, *settings};
}

Task<SnapshotPtr> lookUpThreads(Services services, TopicRef ref)
{
    services.isBackground = false;
    const auto forge = co_await connectTo(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    QObject limit;
    services.clock->after(std::chrono::seconds(2), &limit, [forge = *forge] { forge->cancelReads(); });
    co_return co_await loadSnapshot(*forge, ref);
}

Task<RepoConfig> loadWatchedConfig(WatchContext context, RepoRef repo)
{
    auto config = co_await requireRepoConfig(context.forge, repo);
    if (config)
        config->duties = context.settings.duties();
    co_return config;
}

} // namespace proofdeck
