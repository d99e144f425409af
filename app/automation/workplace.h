#pragma once

#include "app/automation/liverun.h"
#include "app/automation/runplan.h"
#include "app/git/worktree.h"

namespace proofdeck {

/// The folder of one turn. It has the same path for every turn of a conversation, since agents tie those to it.
struct Workplace
{
    Lock lock;
    QString folder;
    Worktree worktree;
    QProcessEnvironment environment;
    /// Empty where the agent's changes do not count.
    Baseline baseline;

    [[nodiscard]] QString scratch() const { return folder + "/scratch"_L1; }
};

/// Fails as `Conflict` while a turn of that conversation is under way, in any program.
[[nodiscard]] Result<Lock> lockMemory(const Services &services, const QString &memory);

/// Takes the conversation's folder, and clears away those of programs that died.
Task<Workplace> claimWorkplace(LiveRunPtr live);

/// Fetches, checks out, runs `prepare`, and brings back the changes that still wait.
Task<Workplace> furnishWorkplace(LiveRunPtr live, ClearedPlan cleared, Workplace place);

/// The branch of our clone that holds a run's changes until they are pushed or dropped.
[[nodiscard]] QString workBranch(const Run &run);

} // namespace proofdeck
