#pragma once

#include "app/review/services.h"
#include "app/system/task.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

// Between a checkout and the forge that it was cloned from.

/// From a remote's address as git has it. One for SSH counts only if the user has an account on that host.
[[nodiscard]] std::optional<RepoRef> repositoryOfRemote(const Services &services, const QString &address);
/// The open pull request of a checkout's branch, if there is one. Only a server that the user is signed in to is asked.
Task<std::optional<Topic>> findPullRequestOf(Services services, SnapshotPtr snapshot);

} // namespace proofdeck
