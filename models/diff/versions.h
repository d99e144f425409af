#pragma once

#include "models/diff/snapshot.h"

namespace proofdeck {

/// What a version of a pull request was to be merged into. Either part is empty if it is not known.
struct VersionBase
{
    QString branch;
    QString mergeBase;

    bool operator==(const VersionBase &) const = default;
};

/// A head that a pull request once had, with its base at the time.
struct Version
{
    QString head;
    /// When it was first known to be.
    QDateTime time;
    VersionBase base;
};

/// Which of a pull request's changes are shown, if not all.
struct DiffScope
{
    enum class Kind { SinceReview, Versions, Commit, Uncommitted };

    Kind kind = Kind::Versions;
    QString from;
    QString to;
    /// A commit has neither.
    VersionBase fromBase;
    VersionBase toBase;

    [[nodiscard]] bool isEmpty() const { return from == to && fromBase == toBase; }
    [[nodiscard]] bool startsAt(const Version &version) const
    {
        return from == version.head && fromBase.branch == version.base.branch;
    }
    [[nodiscard]] bool changesBaseBranch() const { return fromBase.branch != toBase.branch; }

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

[[nodiscard]] Version versionOf(const ReviewSnapshot &snapshot);
/// Whether the snapshot has the head of `version`, and no changes that it lacked. A base branch that merely moves on
/// brings none.
[[nodiscard]] bool showsVersion(const ReviewSnapshot &snapshot, const Version &version);

[[nodiscard]] DiffScope scopeBetween(const Version &from, const Version &to);
/// From the version of `lastOwnReview` to the snapshot's, which may be the same. A forge does not keep a review's merge
/// base, so that is taken from the versions that we have `seen`, oldest first, if it is among them.
[[nodiscard]] Result<DiffScope> sinceLastReview(const ReviewSnapshot &snapshot, const QList<Version> &seen);
[[nodiscard]] DiffScope scopeOfCommit(const Commit &commit);
/// For a checkout's snapshot.
[[nodiscard]] DiffScope scopeOfUncommitted(const ReviewSnapshot &snapshot);

/// From pushes, changes of base, reviews and what we have `seen` ourselves. Oldest first, and the snapshot's last.
[[nodiscard]] QList<Version> knownVersions(const ReviewSnapshot &snapshot, const QList<Version> &seen);

/// The removed line of a comparison that an outdated comment was written on, if it surely shows that.
[[nodiscard]] std::optional<LineRange> findRemoved(const Comparison &comparison, const LineAnchor &anchor);

/// Where lines that are placed in `pull`, the whole diff, lie in the diff of a comparison. Absent unless it surely
/// shows them. `endsAtHead` says that both have the same new side.
[[nodiscard]] std::optional<LineRange> findInComparison(const Diff &shown, bool endsAtHead, const Diff &pull,
                                                        const LineRange &range);

} // namespace proofdeck
