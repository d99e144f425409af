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
    /// Patterns of files that are left out.
    QStringList hidden;
};

struct WorktreeChanges
{
    /// What a commit on the head would hold. Its tree is empty if nothing changed.
    CommitDraft commit;
    /// Changed files whose change cannot be told from what was there before the agent began.
    QStringList leftOut;
};

/// Replaces whatever is in its folder.
Task<> checkOut(Worktree worktree);
/// A tree of the files as they are now, without those that git ignores.
Task<QString> recordFiles(Worktree worktree);
/// Makes the change of `commit`, a child of the head, in the files.
Task<> restoreChanges(Worktree worktree, QString commit);
/// What differs from the recorded tree `before`, whether or not the agent committed it. If the agent merged the base
/// branch, that is a second parent.
Task<WorktreeChanges> collectChanges(Worktree worktree, QString before);

Task<> removeFolder(LifetimePtr lifetime, QString folder);

} // namespace proofdeck
