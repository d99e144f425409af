#pragma once

#include "app/code/codestore.h"
#include "models/diff/diff.h"

// Questions about the past. Each fetches only as much history as its answer takes.

namespace proofdeck {

struct CommitChange
{
    /// Its author's `login` holds their name.
    Commit commit;
    /// From its first parent.
    Diff diff;
    /// Otherwise the diff is of one file.
    bool isWhole = true;
    /// Of a blamed line, in that file as the commit left it.
    int line = 0;
};

/// The commit that last changed a line of a file at `commit`, and what it did to that file.
Task<CommitChange> blameLine(CodeStore code, LifetimePtr lifetime, QString commit, QString path, int line);

/// `id` may be the start of an id, which is then looked for in the history of `head`.
Task<CommitChange> readCommitChange(CodeStore code, LifetimePtr lifetime, QString id, QString head);

} // namespace proofdeck
