#pragma once

#include "models/diff/commonruns.h"
#include "models/diff/diff.h"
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
    [[nodiscard]] std::optional<int> followRuns(const LineRange &range) const;

    QStringList m_then;
    QStringList m_now;
    std::vector<CommonRun> m_runs;
};

/// See `Thread::code`.
[[nodiscard]] QStringList codeOf(const Thread &thread, const Diff &diff);

/// Joins comments into threads by what they reply to, or else by where they lie now.
/// `placements` runs parallel to `comments`.
[[nodiscard]] QList<Thread> groupThreads(const QList<InlineComment> &comments, const QList<Placement> &placements);

} // namespace proofdeck
