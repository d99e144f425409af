#pragma once

#include "views/discussion/card.h"
#include "views/widgets/heightindex.h"

#include <QAbstractItemModel>
#include <QAbstractScrollArea>
#include <QTimer>

#include <map>
#include <span>

namespace proofdeck {

/// Scrolls through a list model whose rows differ in height, measuring only those that come into view.
///
/// Its position is a row and an offset into it, and the scroll bar merely follows that. So neither a corrected
/// estimate nor a change to rows out of sight moves the reader. A row is painted by the subclass or is a `Card`,
/// which exists only while it is near the view or has the focus.
class RowScroller : public QAbstractScrollArea
{
    Q_OBJECT

public:
    struct VisibleRow
    {
        int row = 0;
        QRect rect;
    };

    [[nodiscard]] CardContext &context() const { return m_context; }
    [[nodiscard]] const std::vector<VisibleRow> &visibleRows();
    /// Empty when the row is out of sight.
    [[nodiscard]] QRect rowRect(int row);
    /// -1 below the last row.
    [[nodiscard]] int rowAt(int y);

    [[nodiscard]] int topRow() const { return m_topRow; }
    /// How much of that row lies above the viewport.
    [[nodiscard]] int topOffset() const { return m_topOffset; }

    /// Puts the row's top `y` pixels below the viewport's.
    void scrollToRow(int row, int y = 0);
    /// Scrolls as little as possible. Of a row taller than the view, `end` shows.
    void ensureVisible(int row, int margin = 0, Qt::Edge end = Qt::TopEdge);

    /// The entry's card, scrolled into view. Null if it has no row.
    Card *revealCard(EntryId entry);

    [[nodiscard]] std::optional<EntryId> focusedCard() const;
    /// The comment that `a` is meant for: the one with the focus, else the last of the card that was gone to, else the
    /// one under the mouse, else the first in view.
    [[nodiscard]] virtual std::optional<qint64> pointedComment();

signals:
    /// Other rows may be in view.
    void rowsLaidOut();

protected:
    explicit RowScroller(CardContext &context);

    /// To be called once, by the subclass's constructor.
    void attach(QAbstractItemModel &model);

    /// Must be cheap. It only steers the scroll bar.
    [[nodiscard]] virtual int estimateHeight(int row) const = 0;
    virtual void estimateHeights(int first, std::span<int> heights) const;
    /// For a row that is not a card.
    [[nodiscard]] virtual int measureHeight(int row) { return estimateHeight(row); }
    /// How much of the viewport's top the subclass paints over the rows.
    [[nodiscard]] virtual int coveredHeight() const { return 0; }
    /// The rows' pixels were moved down by `distance`. The subclass updates what it paints that does not move with
    /// them.
    virtual void repaintAfterScroll(int /*distance*/) {}

    [[nodiscard]] virtual std::optional<EntryId> cardAt(int row) const = 0;
    [[nodiscard]] virtual int rowOfCard(EntryId entry) const = 0;
    [[nodiscard]] virtual Card *makeCard(EntryId entry) = 0;
    [[nodiscard]] virtual bool isCardAtLine(int /*row*/) const { return true; }
    /// Between the row's edges and its card.
    [[nodiscard]] virtual QMargins cardMargins(int row) const = 0;

    [[nodiscard]] std::optional<EntryId> revealedCard() const { return m_revealed; }
    void scheduleLayout();
    /// Moves the focus to the first control of the entry's card.
    bool focusIntoCard(EntryId entry);

    bool viewportEvent(QEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    bool focusNextPrevChild(bool next) override;

private:
    enum class Repaint { All, WhatMoved };

    void insertRows(int first, int last);
    void removeRows(int first, int last);
    [[nodiscard]] Card &cardFor(EntryId entry);
    void revealFocus();
    int heightOf(int row);
    int cardHeight(int row, EntryId entry);
    void prepareCardAhead();
    void layOut(Repaint repaint = Repaint::All);
    /// False if the rows have done more than move together.
    bool scrollPixels(const std::vector<VisibleRow> &before);
    int fillViewport();
    void placeCards();
    void syncScrollBar();

    CardContext &m_context;
    HeightIndex m_heights;
    int m_topRow = 0;
    int m_topOffset = 0;
    std::vector<VisibleRow> m_visible;
    std::map<EntryId, Card *> m_cards;
    std::optional<EntryId> m_revealed;
    /// Of the last scroll: 1 is down.
    int m_direction = 1;
    QTimer m_lookAhead;
    bool m_needsLayout = false;
    bool m_isLayingOut = false;
};

} // namespace proofdeck
