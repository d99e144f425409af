#pragma once

#include "models/diff/commonruns.h"
#include "models/diff/diff.h"
#include "models/diff/linematcher.h"
#include "models/domain/discussion.h"

namespace proofdeck {

/// The commit that holds a side's version of the files.
[[nodiscard]] QString commitOf(const Revision &revision, Side side);

/// Anchors lines that `file` shows, expanded ones included.
[[nodiscard]] LineAnchor anchorIn(const FileDiff &file, const Revision &revision, Side side, int first, int last);

/// Says whether lines that are known to exist in the diff's revision lie in a hunk, under the path that it lists.
[[nodiscard]] Placement placeLines(const Diff &diff, LineRange range);

/// Places an anchor that was made on this very revision. Empty when that takes the file's versions.
[[nodiscard]] std::optional<Placement> placeWithoutFiles(const Diff &diff, const Revision &revision,
                                                         const LineAnchor &anchor);

/// Places an anchor by its excerpt alone, for a diff whose files cannot be read and that may have been written anew.
[[nodiscard]] Placement placeInPatch(const Diff &diff, const LineAnchor &anchor);

/// Follows lines from one version of a file to another. It would rather lose a line than find it in other code.
class LineTracker
{
public:
    /// `then` is absent when the anchors' commit is unknown or gone.
    LineTracker(const std::optional<QByteArray> &then, const QByteArray &now);

    /// The number now of the anchor's last line, if all of its lines are still there, unchanged and together.
    [[nodiscard]] std::optional<int> follow(const LineAnchor &anchor) const;
    /// For an anchor that cannot be followed. Absent without the file as it was.
    [[nodiscard]] std::optional<Replacement> replacementOf(const LineAnchor &anchor) const;

private:
    explicit LineTracker(std::pair<QStringList, QStringList> versions);

    [[nodiscard]] std::optional<int> findByExcerpt(const LineAnchor &anchor) const;

    LineMatcher m_matcher;
    /// Made for the first replacement.
    mutable std::optional<std::vector<CommonRun>> m_runs;
};

/// How many of the distinct lines of `then` that say something are among those of `now`, from 0 to 1.
[[nodiscard]] double shareKept(const QByteArray &then, const QByteArray &now);

/// The added files that keep most of `then`, and more of it than `now` does, best first. One of them may be that file
/// under a new name: git tells of no renaming when the old name is used again, or was itself new.
[[nodiscard]] QList<FilePtr> possibleRenamings(const Diff &diff, const QByteArray &then, const QByteArray &now);

/// See `Thread::code`.
[[nodiscard]] QStringList codeOf(const Thread &thread, const Diff &diff);

/// Joins comments into threads by what they reply to, or else by where they lie now.
/// `placements` runs parallel to `comments`.
[[nodiscard]] QList<Thread> groupThreads(const QList<InlineComment> &comments, const QList<Placement> &placements);

} // namespace proofdeck
