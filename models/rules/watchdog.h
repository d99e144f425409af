#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/job.h"
#include "models/rules/repoconfig.h"

namespace proofdeck {

// When failed checks start the agent.

inline constexpr int mostFixesInARow = 3;

/// The key of the wake for that head's checks.
[[nodiscard]] QString checksKey(const QString &head);

/// What the agent does about the pull request's failed checks. Null if it leaves them alone.
[[nodiscard]] const RunKind *watchdogTask(const Topic &topic, const User &viewer, const QString &agent,
                                          const RepoConfig &config);

/// All have ended, and one has failed.
[[nodiscard]] bool haveEndedRed(const QList<Check> &checks);

/// Its request is by whoever answers for the run: the author of the agent's own pull request, or else who added the
/// label.
[[nodiscard]] std::optional<Wake> findChecksWake(const ReviewSnapshot &snapshot, const QString &agent,
                                                 const RepoConfig &config, const QDateTime &now);

/// How many of the newest commits the agent made for failed checks.
[[nodiscard]] int fixesInARow(const ReviewSnapshot &snapshot, const QString &agent);

} // namespace proofdeck
