#pragma once

#include "app/automation/run/liverun.h"
#include "app/sandbox/sandbox.h"
#include "models/rules/preparecommands.h"
#include "models/rules/settings.h"

namespace proofdeck {

/// Runs the user's `prepare` command, if there is one. Its failure is only a warning.
///
/// What it leaves in its home folder is kept for the repository, so that the next turn downloads nothing twice. The
/// agent gets a copy. A branch that is not trusted never sees that folder, and a run that has read an outsider's text
/// never changes it.
Task<> runPrepare(LiveRunPtr live, Settings settings, SandboxPlan plan);

/// From the lock files on the default branch. Absent if it has none that we know.
Task<std::optional<PrepareSuggestion>> suggestPrepare(Services services, RepoRef repo);

} // namespace proofdeck
