#pragma once

#include "models/diff/diff.h"
#include "models/domain/capabilities.h"
#include "models/domain/discussion.h"

namespace proofdeck {

/// A pull request at one head, never changed once made. An issue's has no diff, threads, checks or commits.
struct ReviewSnapshot
{
    Topic topic;
    /// Unknown without a token.
    User viewer;
    Diff diff;
    Discussion discussion;
    QList<Thread> threads;
    QList<Check> checks;
    QList<Commit> commits;
    /// Why a part that a review can do without is missing.
    QList<Error> warnings;
    Capabilities capabilities;
    QDateTime fetched;
    /// It comes from the cache, and the forge has not been asked since.
    bool isCached = false;
    /// The head that the forge has, if this stayed on an earlier one. Otherwise empty.
    QString newerHead;
    /// The base branch, if that has changed the diff and this stayed on the earlier one. Otherwise empty.
    QString newerBase;

    /// The forge has another version.
    [[nodiscard]] bool isBehind() const { return !newerHead.isEmpty() || !newerBase.isEmpty(); }
};

using SnapshotPtr = std::shared_ptr<const ReviewSnapshot>;

} // namespace proofdeck
