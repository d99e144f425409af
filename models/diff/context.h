#pragma once

#include "models/diff/filediff.h"
#include "models/domain/result.h"

namespace proofdeck {

/// A file's lines, split on line feeds only. The views point into `content`.
[[nodiscard]] QList<QByteArrayView> splitLines(const QByteArray &content);

/// Asks for unchanged lines from the gap before hunk `gap`; `gap == hunks.size()` is the one after the last hunk.
struct Expansion
{
    static constexpr int step = 20;
    static constexpr int everything = 1'000'000'000;

    int gap = 0;
    /// Lines to add after the hunk above the gap, and before the hunk below it.
    int fromTop = 0;
    int fromBottom = 0;
};

/// How many lines a gap hides. After the last hunk that is unknown (-1) unless the end was reached.
[[nodiscard]] int hiddenLines(const FileDiff &file, int gap);

/// `file` with more context from `newContent`, its whole new version: at the edges of gaps, and a few lines `around`
/// some ranges. Hunks that come to touch are joined.
/// Fails if `newContent` is not the version that the diff was made from.
[[nodiscard]] Result<FilePtr> expandContext(const FileDiff &file, const QByteArray &newContent,
                                            const QList<Expansion> &expansions, const QList<LineRange> &around = {});

/// The whole file before the change, from the whole file after it. It always ends in a line feed.
[[nodiscard]] QByteArray oldVersionOf(const FileDiff &file, const QByteArray &newContent);

} // namespace proofdeck
