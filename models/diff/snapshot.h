#pragma once

#include "models/diff/diff.h"
#include "models/domain/capabilities.h"
#include "models/domain/discussion.h"
#include "models/domain/round.h"

#include <QSet>

namespace proofdeck {

/// What only a review that is on no forge has.
struct LocalFacts
{
    ReviewId id;
    /// Oldest first.
    QList<Round> rounds;
    /// Of a checkout: the commit that its uncommitted work lies on.
    QString lastCommit;
    bool isMerging = false;
    /// The files and folders that git ignores, from the top folder and without a slash at the end.
    QSet<QString> ignored;
};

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

    /// For a checkout or a patch file. The topic of a checkout has no number, and the repository of its remote if any.
    std::optional<LocalFacts> local;

    [[nodiscard]] ReviewId id() const { return local ? local->id : ReviewId(topic.ref); }
    /// The forge has another version.
    [[nodiscard]] bool isBehind() const { return !newerHead.isEmpty() || !newerBase.isEmpty(); }
};

using SnapshotPtr = std::shared_ptr<const ReviewSnapshot>;

} // namespace proofdeck
