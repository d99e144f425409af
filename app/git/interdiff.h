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

/// What the author changed from one version of a branch to another, leaving out what came from its base. `base` is a
/// commit of the base branch that is no older than the base of either. Where their bases differ, `from` is first
/// carried over to the base of `to`. Fetches what the clone lacks, and fails as `NotFound` if that is gone. It takes
/// git 2.38.
Task<Interdiff> diffVersions(Clone clone, GitRemote remote, QString from, QString to, QString base);

} // namespace proofdeck
