#pragma once

#include "app/git/clone.h"

namespace proofdeck {

/// The files of one commit, for an agent to work on. It is a repository of its own that borrows the clone's objects,
/// so a hook, a setting or a branch that is made in it goes with it, and is never read by a git that holds a token.
struct Worktree
{
    Clone clone;
    QString folder;
    /// Empty in a repository without commits.
    QString head;
    /// The branch that a pull request goes into, there as `origin/NAME`. May be empty.
    QString baseBranch;
    QString baseCommit;
    /// Wildcards for the top-level files and folders that are left out.
    QStringList hidden;
    /// Puts a command in a sandbox, in `folder`. Once another program has run there, its repository is only touched so.
    std::function<Result<Program>(const QStringList &command)> enclose;
};

/// The files before the agent began.
struct Baseline
{
    QString tree;
    /// What git ignored then, and stays out even if the agent changes the rules. A folder ends with a slash.
    QByteArrayList ignored;
};

struct WorktreeChanges
{
    /// What a commit on the head would hold. Its tree is empty if nothing changed.
    CommitDraft commit;
    /// Changed files whose change cannot be told from what was there before the agent began.
    QStringList leftOut;
    /// The agent checked out an older commit or the base, so that the change mostly undoes the branch.
    bool hasLeftBranch = false;
};

/// Replaces whatever is in its folder.
Task<> checkOut(Worktree worktree);
Task<Baseline> recordBaseline(Worktree worktree);
/// Makes the change of `commit` in the files. Fails as `Conflict` if it was made on another head, and does not fit.
Task<> restoreChanges(Worktree worktree, QString commit);
/// What differs from `baseline`, whether or not the agent committed it. If the agent merged the base
/// branch, that is a second parent.
Task<WorktreeChanges> collectChanges(Worktree worktree, Baseline baseline);

Task<> removeFolder(LifetimePtr lifetime, QString folder);

} // namespace proofdeck
