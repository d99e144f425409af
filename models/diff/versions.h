#pragma once

#include "models/diff/snapshot.h"

namespace proofdeck {

/// A commit that was once a pull request's head.
struct Version
{
    QString head;
    /// When it was first known to be.
    QDateTime time;
};

/// What a version of a pull request was to be merged into. Either part is empty if it is not known.
struct VersionBase
{
    QString branch;
    QString mergeBase;

    bool operator==(const VersionBase &) const = default;
};

/// Which of a pull request's changes are shown, if not all.
struct DiffScope
{
    enum class Kind { SinceReview, Versions, Commit };

    Kind kind = Kind::Versions;
    QString from;
    QString to;
    /// A commit has neither.
    VersionBase fromBase;
    VersionBase toBase;

    bool operator==(const DiffScope &) const = default;
};

/// What the author changed between two versions.
struct Comparison
{
    DiffScope scope;
    /// Its new side is `scope.to`. Its old side is `scope.from`, carried over to the base of `scope.to`.
    Diff diff;
    /// The two have different bases, so that the old side is no commit.
    bool isRebased = false;
    /// The files whose old side holds conflict markers, since the earlier version does not fit the new base.
    QStringList conflicts;

    /// What a reader must know to read it right. May be empty.
    [[nodiscard]] QString remark() const;
};

/// The viewer's newest review that has a verdict, a summary or a comment that starts a thread. Null without one.
[[nodiscard]] const Review *lastOwnReview(const Discussion &discussion, const QList<Thread> &threads,
                                          const User &viewer);

/// From the head of `lastOwnReview` to the snapshot's, which may be the same.
[[nodiscard]] Result<DiffScope> sinceLastReview(const PullSnapshot &snapshot);
[[nodiscard]] DiffScope scopeOfCommit(const Commit &commit);

/// From pushes, reviews and what we have `seen` ourselves. Oldest first, and the snapshot's head last.
[[nodiscard]] QList<Version> knownVersions(const PullSnapshot &snapshot, QList<Version> seen);

/// The removed line of a comparison that an outdated comment was written on, if it surely shows that.
[[nodiscard]] std::optional<LineRange> findRemoved(const Diff &shown, const LineAnchor &anchor);

/// Where lines that are placed in `pull`, the whole diff, lie in the diff of a comparison. Absent unless it surely
/// shows them. `endsAtHead` says that both have the same new side.
[[nodiscard]] std::optional<LineRange> findInComparison(const Diff &shown, bool endsAtHead, const Diff &pull,
                                                        const LineRange &range);

} // namespace proofdeck
