#pragma once

#include "models/domain/agentspec.h"
#include "models/domain/target.h"

// Changes to the text of `config.yaml` that leave all else, comments too, as it was. Each is read back, and fails for a
// layout that it could not edit.

namespace proofdeck {

/// An empty login means that there is no agent.
[[nodiscard]] Result<QByteArray> withAgentLogin(const QByteArray &saved, const QString &login);
[[nodiscard]] Result<QByteArray> withDefaultProgram(const QByteArray &saved, const QString &name);
/// Adds it under `agents`, or replaces the one of its name.
[[nodiscard]] Result<QByteArray> withProgram(const QByteArray &saved, const AgentSpec &spec);
[[nodiscard]] Result<QByteArray> withoutProgram(const QByteArray &saved, const QString &name);
/// Adds the repository unless it is listed.
[[nodiscard]] Result<QByteArray> withDuties(const QByteArray &saved, const RepoRef &repo, const Duties &duties);
/// For a repository that has no such command. It is added unless it is listed.
[[nodiscard]] Result<QByteArray> withPrepare(const QByteArray &saved, const RepoRef &repo, const QStringList &command);

/// Adds it to the `sandbox.hosts` of that agent or preset.
[[nodiscard]] Result<QByteArray> withHostForAgent(const QByteArray &saved, const QString &name, const Endpoint &host);
/// The same for a repository, which is added unless it is listed.
[[nodiscard]] Result<QByteArray> withHostForRepository(const QByteArray &saved, const RepoRef &repo,
                                                       const Endpoint &host);

} // namespace proofdeck
