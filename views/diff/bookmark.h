#pragma once

#include "views/diff/diffview.h"

namespace proofdeck {

/// The reader's place and selection, by the text of their lines. It outlasts an edit that gives those other numbers.
class Bookmark
{
public:
    explicit Bookmark(const DiffView &view);

    /// It is no jump.
    void restore(DiffView &view) const;

private:
    struct Mark
    {
        RowPlace place;
        FilePtr file;
    };

    [[nodiscard]] static Mark markOf(const DiffRowModel &model, int row);
    [[nodiscard]] static int rowOf(const DiffRowModel &model, const Mark &mark);

    DiffView::Position m_position;
    DiffSelection m_selection;
    bool m_wasAtStart;
    Mark m_top;
    Mark m_start;
    Mark m_cursor;
};

} // namespace proofdeck
