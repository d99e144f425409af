#pragma once

#include "models/domain/agentspec.h"
#include "models/domain/target.h"
#include "models/rules/repoconfig.h"

#include <chrono>

namespace proofdeck {

/// In characters of other people's text.
struct SeedLimits
{
    int comment = 4000;
    int conversation = 12'000;
    int diff = 12'000;
};

struct WatchSettings
{
    std::chrono::seconds interval = std::chrono::minutes(1);
    int jobsAtOnce = 1;
    int retries = 2;
    /// Before the first retry. Each later one waits three times as long.
    std::chrono::seconds retryDelay = std::chrono::seconds(10);
    std::chrono::seconds jobLimit = std::chrono::minutes(35);
    /// Unattended ones, in an hour.
    int runsPerTopic = 6;
    /// Unattended ones, for each repository.
    int runsPerDay = 100;
};

/// What the user's `config.yaml` says for one repository.
struct Settings
{
    /// The agent's login. Empty without an agent.
    QString agent;
    /// The user has said who the agent is, or that there is none.
    bool isAgentGiven = false;
    /// The repository's own entry names the agent, or says that it has none.
    bool isAgentOverridden = false;
    SeedLimits seedLimits;
    int cacheMegabytes = 1024;
    bool fetchesAhead = true;
    /// How long a server may stay silent on a read.
    std::chrono::seconds networkTimeout = std::chrono::minutes(1);
    /// As it was written. May be empty.
    QString certificateFile;

    /// Under `agents`, in their order and as they are written.
    QList<AgentSpec> programs;
    /// One of those or a preset. Empty if there is none to run.
    QString defaultProgram;
    QStringList prepare;
    /// The repository's own, for `prepare` and the agent.
    SandboxPolicy sandbox;
    QStringList passedVariables;
    std::chrono::seconds turnLimit = std::chrono::minutes(15);

    WatchSettings watch;
    /// All under `repositories`, and those of them with `watch`.
    QList<RepoRef> listed;
    QList<RepoRef> watched;
    bool isWatched = false;
    bool isUnattended = false;
    bool hasMemoryPerThread = false;
    bool implements = false;
    bool watchesCi = false;
    /// The form of a commit's first line.
    QString commitSubject = u"{summary}"_s;

    [[nodiscard]] Duties duties() const { return {isWatched, isUnattended, implements, watchesCi}; }

    /// With all that its preset and the repository add. The default one for an empty name. Fails as `NoAgent` if there
    /// is none.
    [[nodiscard]] Result<AgentSpec> program(const QString &name = {}) const;
};

/// An entry of `sandbox.hosts`.
[[nodiscard]] Result<Endpoint> parseListedHost(const QString &written);

/// From a repository's address as people write it, also with `.git`.
[[nodiscard]] std::optional<RepoRef> parseRepository(QString address);

/// Refuses an unknown key, since a misspelt one would leave its default in force without a word.
[[nodiscard]] Result<Settings> readSettings(const QByteArray &saved, const RepoRef &repo);

} // namespace proofdeck
