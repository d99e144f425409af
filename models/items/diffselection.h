#pragma once

#include "models/diff/worddiff.h"
#include "models/items/diffrowmodel.h"

namespace proofdeck {

/// Lines of one side of one file, by their numbers. Line 0 stands for the whole file.
struct SelectedLines
{
    FilePtr file;
    Side side = Side::New;
    int first = 0;
    int last = 0;
};

/// A name on a line of one side of a file.
struct SelectedName
{
    FilePtr file;
    Side side = Side::New;
    int line = 0;
    QString name;
    /// Within the line.
    int offset = 0;
};

/// The line cursor, and the rows or characters from where the selection began up to it.
struct DiffSelection
{
    struct Point
    {
        int row = -1;
        /// Counts only in a selection of text.
        int column = 0;

        auto operator<=>(const Point &) const = default;
    };

    Point start;
    Point cursor;
    /// The split view's pane; in the unified view, which number of a context line is meant.
    Side side = Side::New;
    bool isText = false;

    [[nodiscard]] Point first() const { return std::min(start, cursor); }
    [[nodiscard]] Point last() const { return std::max(start, cursor); }
    [[nodiscard]] bool covers(int row) const { return row >= first().row && row <= last().row; }
    [[nodiscard]] bool hasText() const { return isText && start != cursor; }

    /// The selected part of a row's line, which is `length` characters long.
    [[nodiscard]] TextRange textIn(int row, int length) const;
};

/// The lines that a comment would be on. They take the side of the cursor's line, and stop at the end of its hunk.
[[nodiscard]] std::optional<SelectedLines> selectedLines(const DiffRowModel &model, const DiffSelection &selection);

/// Stands for all of that file.
[[nodiscard]] SelectedLines wholeFile(const FilePtr &file);

/// The name that a click at that column is on. Absent if there is none.
[[nodiscard]] std::optional<SelectedName> nameAt(const DiffRowModel &model, int row, Side side, int column);
/// The selected text, or else the name that was clicked, or else each name on the cursor's line once.
[[nodiscard]] QList<SelectedName> selectedNames(const DiffRowModel &model, const DiffSelection &selection);

/// The selected characters, or else the selected lines whole, as they are in the file: no signs and no numbers.
[[nodiscard]] QString selectedText(const DiffRowModel &model, const DiffSelection &selection);

} // namespace proofdeck
