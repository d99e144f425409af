#pragma once

#include "models/domain/target.h"

namespace proofdeck {

/// In characters of other people's text.
struct SeedLimits
{
    int comment = 4000;
    int conversation = 12'000;
    int diff = 12'000;
};

/// What the user's `config.yaml` says for one repository.
struct Settings
{
    /// Empty without an agent.
    QString agent;
    /// The user has said who the agent is, or that there is none.
    bool isAgentGiven = false;
    /// The repository's own entry names the agent, or says that it has none.
    bool isAgentOverridden = false;
    SeedLimits seedLimits;
};

/// Unknown keys are ignored.
[[nodiscard]] Result<Settings> readSettings(const QByteArray &saved, const RepoRef &repo);

/// The file with its top-level `agent_login` set, and all else, comments too, as it was.
[[nodiscard]] Result<QByteArray> withAgentLogin(const QByteArray &saved, const QString &login);

} // namespace proofdeck
