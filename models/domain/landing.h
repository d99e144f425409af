#pragma once

#include "models/domain/discussion.h"
#include "models/domain/merge.h"

namespace proofdeck {

/// What decides whether a pull request can be merged, beyond its snapshot.
struct Landing
{
    /// Absent for somebody who is not signed in.
    std::optional<MergeRules> rules;
    /// Whose review is asked for and not yet given. A team's name follows a slash.
    QStringList reviewers;
    /// See `stackOf`.
    QList<Topic> stack;
    /// Its base has commits that it lacks.
    bool isBehind = false;
    /// Absent if nobody can tell.
    std::optional<bool> hasConflicts;
    /// May be empty although there are conflicts.
    QStringList conflictingFiles;
};

/// Something that speaks against merging now.
struct MergeObstacle
{
    enum class Kind { NotOpen, NoRight, Draft, Conflicts, Approvals, Checks, BranchRule, ChangesRequested };

    Kind kind = Kind::NotOpen;
    /// A few words, such as “1 more approval needed”.
    QString summary;
    /// In whole sentences.
    QString explanation;
    /// Otherwise it is only worth knowing.
    bool prevents = true;

    /// It can go away with no push and no edit.
    [[nodiscard]] bool canBeAwaited() const { return kind >= Kind::Approvals; }
};

/// Those that prevent it come first.
[[nodiscard]] QList<MergeObstacle> mergeObstacles(const Topic &topic, const QList<Review> &reviews,
                                                  const QList<Check> &checks, const Landing &landing);

/// There are some, and none has failed or is running.
[[nodiscard]] bool havePassed(const QList<Check> &checks);

/// What the message of a merge starts as. Empty for a method that takes none.
[[nodiscard]] QString mergeMessage(MergeMethod method, const Topic &topic, const QList<Commit> &commits);

} // namespace proofdeck
