#pragma once

#include "app/automation/publish/postingaccount.h"
#include "app/automation/run/liverun.h"
#include "models/diff/snapshot.h"
#include "models/domain/job.h"
#include "models/rules/settings.h"

namespace proofdeck {

/// Where the tasks of watching say what happens.
class WatchLog : public QObject
{
    Q_OBJECT

public:
    void info(const QString &event, const QString &message, QJsonObject more = {})
    {
        write(u"info"_s, event, message, std::move(more));
    }
    void warn(const QString &event, const QString &message, QJsonObject more = {})
    {
        write(u"warning"_s, event, message, std::move(more));
    }
    /// Logs its state, and tells those who show the queue.
    void noteJob(const Job &job);

signals:
    /// `{time, level, event, message}`, and what it is about.
    void logged(const QJsonObject &event);
    void jobChanged(const proofdeck::Job &job);
    void runStarted(const proofdeck::LiveRunPtr &live);

private:
    void write(const QString &level, const QString &event, const QString &message, QJsonObject more);
};

using WatchLogPtr = std::shared_ptr<WatchLog>;

/// What it takes to act for the agent in one repository without a person.
struct WatchContext
{
    /// They read as the user, or as the agent where only that is signed in.
    Services services;
    ForgePtr forge;
    User viewer;
    PostingAccount poster;
    /// `agent` is never empty.
    Settings settings;
};

/// Fails unless somebody is signed in, and the agent's login is known.
Task<WatchContext> loadWatchContext(Services services, RepoRef repo);

/// The topic with its threads, or an error once two seconds have passed.
Task<SnapshotPtr> lookUpThreads(Services services, TopicRef ref);

/// `requireRepoConfig`, with what the settings have Proofdeck do there.
Task<RepoConfig> loadWatchedConfig(WatchContext context, RepoRef repo);

} // namespace proofdeck
