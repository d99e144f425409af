#pragma once

#include "app/git/clone.h"

namespace proofdeck {

struct Interdiff
{
    QByteArray patch;
    bool isRebased = false;
    /// Paths whose old side holds conflict markers.
    QStringList conflicts;
};

/// A branch's head, and what tells where it forked.
struct BranchVersion
{
    QString head;
    /// Commits that were once on its base branch. Any of them may be older than the fork point.
    QStringList bases;
    /// The base branch's commit now. May be empty, if there are `bases`.
    QString baseTip;
};

/// What the author changed from one version of a branch to another, leaving out what came from its base. Where their
/// fork points differ, `from` is first carried over to that of `to`. `merged` is the head that the base branch has
/// taken in, if any. Fetches what the clone lacks, and fails as `NotFound` if that is gone. It takes git 2.38.
Task<Interdiff> diffVersions(Clone clone, GitRemote remote, BranchVersion from, BranchVersion to, QString merged);

} // namespace proofdeck
