#pragma once

#include "app/automation/run/liverun.h"
#include "app/automation/run/runplan.h"
#include "app/git/worktree.h"
#include "app/sandbox/sandbox.h"

namespace proofdeck {

/// The folder of one turn. It has the same path for every turn of a conversation, since agents tie those to it.
struct TurnFolder
{
    Lock lock;
    QString folder;
    Worktree worktree;
    /// The agent's.
    SandboxPtr sandbox;
    /// Empty where the agent's changes do not count.
    Baseline baseline;
};

/// Fails as `Conflict` while a turn of that conversation is under way, in any program.
[[nodiscard]] Result<Lock> lockMemory(const Services &services, const QString &memory);

/// Takes the conversation's folder, and clears away those of programs that died, keeping the edits in them.
Task<TurnFolder> claimTurnFolder(LiveRunPtr live);

/// Fetches, checks out, runs `prepare`, brings back the changes that are not published, and makes the agent's sandbox.
Task<TurnFolder> prepareWorktree(LiveRunPtr live, CheckedPlan checked, TurnFolder turnFolder);

/// The branch of our clone that holds a run's changes until they are pushed or dropped.
[[nodiscard]] QString workBranch(const Run &run);
/// The same for its unfinished changes.
[[nodiscard]] QString unfinishedBranch(const Run &run);

/// Where each turn of the run's conversation has its files.
[[nodiscard]] QString checkoutOf(const Services &services, const Run &run);
/// Where agents keep that conversation between turns.
[[nodiscard]] QString conversationsOf(const Services &services, const Run &run);

} // namespace proofdeck
