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

/// Where two versions of a branch forked from their base: first that of `from`. `merged` is the head that the base
/// branch has taken in, if any. Fetches what the clone lacks, and fails as `NotFound` if that is gone.
Task<std::pair<QString, QString>> fetchForkPoints(Clone clone, GitRemote remote, BranchVersion from, BranchVersion to,
                                                  QString merged);

/// What the author changed from one version of a branch to another, leaving out what came from its base. Where their
/// fork points differ, `from` is first carried over to that of `to`. The clone has all four commits. It takes git 2.38.
Task<Interdiff> diffRevisions(Clone clone, Revision from, Revision to);

struct MergedChanges
{
    /// With markers where they conflict.
    QString tree;
    QStringList conflicts;
    /// What those markers call each side.
    QString ourName;
    QString theirName;
};

/// What two commits each change in `base`, together. Their history plays no part.
Task<MergedChanges> mergeChanges(Clone clone, QString base, QString ours, QString theirs);

} // namespace proofdeck
