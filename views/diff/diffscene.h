#pragma once

#include "models/diff/diffsearch.h"
#include "models/diff/moves.h"
#include "models/items/diffselection.h"
#include "views/diff/linelayouts.h"
#include "views/diff/pictures.h"
#include "views/widgets/chiprow.h"

#include <QSet>

namespace proofdeck {

/// What takes a look at all of a diff, and so arrives after it.
struct DiffFindings
{
    Moves moves;
    /// By file, the new lines that hold hidden characters.
    QMap<int, QList<int>> hiddenCharacters;
};

/// All that decides how a row looks, besides the model.
struct DiffScene
{
    const DiffRowModel &model;
    DiffMetrics metrics;
    LineLayouts layouts;
    DiffSelection selection;
    QHash<const FileDiff *, PicturePair> pictures;
    DiffFindings findings;
    /// The paths of the files that change in nothing else.
    QSet<QString> onlyFormatted;
    SearchResult search;
    /// Into the search's matches, or -1.
    qsizetype currentMatch = -1;
    std::optional<QPoint> mouse;
    int scrollX = 0;
    bool wraps = true;
    bool takesComments = false;

    [[nodiscard]] DiffMetrics::Pane pane(int row, const QRect &rect, Side side) const;
    /// The row must have a line on that side. Good until the next call.
    [[nodiscard]] const LineLayout &layout(int row, const QRect &rect, Side side);

    /// Null unless the row's line on that side was moved.
    [[nodiscard]] const MovedBlock *moveAt(int row, Side side) const;
    /// The link to the other end, which the first line of a moved block has. Its rectangle is empty for any other.
    [[nodiscard]] std::pair<QRect, Chip> moveLink(int row, const QRect &rect, Side side);
};

} // namespace proofdeck
