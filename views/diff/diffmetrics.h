#pragma once

#include "models/diff/context.h"
#include "models/items/diffrows.h"

#include <QFont>
#include <QRect>

namespace proofdeck {

/// Where the parts of a row lie. Painting and hit testing both ask here, so they cannot disagree.
struct DiffMetrics
{
    /// Around each file's box.
    static constexpr int margin = 10;
    static constexpr int corner = 7;
    static constexpr int pictureHeight = 240;

    struct Pane
    {
        QRect all;
        /// Empty where the split view leaves the other side's number out.
        QRect oldNumber;
        QRect newNumber;
        /// Holds `+` or `-`, and the comment button under the mouse.
        QRect sign;
        QRect text;
    };

    struct GapButton
    {
        QRect rect;
        QString icon;
        Expansion expansion;
    };

    DiffMetrics();

    /// The row within its file's borders.
    [[nodiscard]] static QRect inner(const QRect &row) { return row.adjusted(margin + 1, 0, -margin - 1, 0); }
    /// Within a file's header, without the margin above it.
    [[nodiscard]] static QRect viewedButton(const QRect &bar);
    /// A header's row ends with it.
    [[nodiscard]] QRect headerBar(const QRect &row) const { return row.adjusted(0, row.height() - headerHeight, 0, 0); }
    /// In the unified view both sides share one pane, as they do in a file that has only one.
    [[nodiscard]] Pane pane(const FileDiff &file, const QRect &row, Side side, bool split) const;
    /// The last one spans the gap's label and shows all of it.
    [[nodiscard]] QList<GapButton> gapButtons(const FileDiff &file, int gap, const QRect &row, bool split) const;

    QFont font;
    qreal characterWidth;
    int lineHeight;
    int headerHeight;
    int tabColumns;
};

} // namespace proofdeck
