#include "views/discussion/rowscroller.h"

#include "views/discussion/commentview.h"

#include <QApplication>
#include <QDialog>
#include <QLayout>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace proofdeck {

namespace {

/// Out of sight but kept, so that scrolling back and forth builds nothing. Each takes about 400 KB.
constexpr size_t mostSpareCards = 6;
/// Cards this near to the view are built between frames, so that no frame has to.
constexpr int rowsAhead = 30;

/// Brings the layouts within `widget` up to date now, innermost first, and not by a chain of posted events.
void settleLayouts(QWidget &widget)
{
    for (QWidget *child : widget.findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        if (child->layout() && !child->isWindow() && !child->isHidden())
            settleLayouts(*child);
    }
    widget.layout()->activate();
}

/// In reading order. Qt's own chain is in the order of creation, and the parts of a card come and go.
QList<QWidget *> tabStops(const Card &card)
{
    QList<QWidget *> stops = card.findChildren<QWidget *>();
    stops.removeIf([](const QWidget *widget) {
        return !widget->isVisible() || !widget->isEnabled() || widget->focusProxy()
            || (widget->focusPolicy() & Qt::TabFocus) == 0;
    });
    // The slight slant orders controls that stand side by side, though their middles differ by a pixel.
    std::ranges::sort(stops, {}, [&](const QWidget *widget) {
        const QPoint middle = widget->mapTo(&card, widget->rect().center());
        return middle.y() + middle.x() / 40.0;
    });
    return stops;
}

} // namespace

RowScroller::RowScroller(CardContext &context) : m_context(context)
{
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(fontMetrics().height() + 8);
    m_lookAhead.setSingleShot(true);
    // Late enough for the frame to be on the screen, and early enough to end before the next.
    m_lookAhead.setInterval(6);
    connect(&m_lookAhead, &QTimer::timeout, this, &RowScroller::prepareCardAhead);
    // Queued, so that the composer has grown to fit the text first.
    connect(&context.editor(), &DraftEditor::textChanged, this, &RowScroller::revealFocus, Qt::QueuedConnection);
}

const std::vector<RowScroller::VisibleRow> &RowScroller::visibleRows()
{
    if (m_needsLayout)
        layOut();
    return m_visible;
}

QRect RowScroller::rowRect(int row)
{
    const auto found = std::ranges::find(visibleRows(), row, &VisibleRow::row);
    return found == m_visible.end() ? QRect() : found->rect;
}

int RowScroller::rowAt(int y)
{
    const auto found = std::ranges::find_if(visibleRows(), [&](const VisibleRow &at) { return y <= at.rect.bottom(); });
    return found == m_visible.end() ? -1 : found->row;
}

void RowScroller::scrollToRow(int row, int y)
{
    m_topRow = std::max(0, row);
    m_topOffset = -y;
    scheduleLayout();
}

void RowScroller::ensureVisible(int row, int margin, Qt::Edge end)
{
    if (row < 0)
        return;
    const QRect shown = rowRect(row);
    const int height = heightOf(row);
    const int highest = coveredHeight() + margin;
    const int lowest = viewport()->height() - margin - height;
    const int now = shown.isValid() ? shown.top() : row < m_topRow ? highest : lowest;
    const int wanted = highest <= lowest ? std::clamp(now, highest, lowest) : end == Qt::TopEdge ? highest : lowest;
    if (!shown.isValid() || wanted != now)
        scrollToRow(row, wanted);
}

Card *RowScroller::revealCard(EntryId entry)
{
    const int row = rowOfCard(entry);
    if (row < 0)
        return nullptr;
    m_revealed = entry;
    ensureVisible(row);
    layOut();
    return &cardFor(entry);
}

std::optional<qint64> RowScroller::pointedComment()
{
    QList<CommentView *> views = findChildren<CommentView *>();
    views.removeIf([](const CommentView *view) { return view->visibleRegion().isEmpty(); });
    if (views.isEmpty())
        return std::nullopt;
    const auto revealed = m_revealed ? m_cards.find(*m_revealed) : m_cards.end();
    const auto rank = [&](const CommentView *view) {
        const int top = view->mapTo(viewport(), QPoint()).y();
        const bool isRevealed = revealed != m_cards.end() && revealed->second->isAncestorOf(view);
        return std::tuple(!view->isAncestorOf(window()->focusWidget()), !isRevealed, !view->underMouse(), top < 0,
                          isRevealed ? -top : top);
    };
    return std::ranges::min(views, {}, rank)->commentId();
}

void RowScroller::attach(QAbstractItemModel &model)
{
    connect(&model, &QAbstractItemModel::rowsInserted, this,
            [this](const QModelIndex &, int first, int last) { insertRows(first, last); });
    connect(&model, &QAbstractItemModel::rowsRemoved, this,
            [this](const QModelIndex &, int first, int last) { removeRows(first, last); });
    connect(&model, &QAbstractItemModel::dataChanged, this, &RowScroller::scheduleLayout);
    connect(&model, &QAbstractItemModel::modelReset, this, [this, &model] {
        removeRows(0, m_heights.count() - 1);
        insertRows(0, model.rowCount() - 1);
    });
    insertRows(0, model.rowCount() - 1);
}

void RowScroller::estimateHeights(int first, std::span<int> heights) const
{
    for (int &height : heights)
        height = estimateHeight(first++);
}

void RowScroller::scheduleLayout()
{
    if (!std::exchange(m_needsLayout, true))
        QCoreApplication::postEvent(viewport(), new QEvent(QEvent::LayoutRequest));
}

bool RowScroller::focusIntoCard(EntryId entry)
{
    const Card *card = revealCard(entry);
    QWidget *first = card ? tabStops(*card).value(0) : nullptr;
    if (first)
        first->setFocus(Qt::TabFocusReason);
    return first != nullptr;
}

bool RowScroller::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::LayoutRequest)
        return QAbstractScrollArea::viewportEvent(event);
    // Cards are costly, so none is built for a view that nobody sees.
    if (isVisible())
        layOut(Repaint::WhatMoved);
    else
        m_needsLayout = true;
    return true;
}

void RowScroller::showEvent(QShowEvent * /*event*/)
{
    layOut();
}

void RowScroller::resizeEvent(QResizeEvent * /*event*/)
{
    m_needsLayout = true;
    if (isVisible())
        layOut();
}

void RowScroller::scrollContentsBy(int /*dx*/, int dy)
{
    if (m_isLayingOut)
        return;
    const QScrollBar *bar = verticalScrollBar();
    if (dy == 0 || m_heights.count() == 0) {
        viewport()->update();
        return;
    }
    if (bar->value() == bar->maximum()) {
        m_topRow = m_heights.count() - 1;
        m_topOffset = heightOf(m_topRow);
    } else if (bar->value() > 0 && !bar->isSliderDown() && std::abs(dy) <= 2 * viewport()->height()) {
        m_topOffset -= dy;
    } else {
        m_topRow = m_heights.rowAt(bar->value());
        m_topOffset = bar->value() - m_heights.offsetOf(m_topRow);
    }
    layOut(Repaint::WhatMoved);
    m_direction = dy < 0 ? 1 : -1;
    if (std::abs(dy) < viewport()->height() / 2 && !m_lookAhead.isActive())
        m_lookAhead.start();
}

bool RowScroller::focusNextPrevChild(bool next)
{
    QList<QWidget *> stops;
    for (const VisibleRow &visible : visibleRows()) {
        if (const auto entry = cardAt(visible.row))
            stops += tabStops(cardFor(*entry));
    }
    const bool isInCard = focusedCard().has_value();
    if (!isInCard && (!next || stops.isEmpty()))
        return QAbstractScrollArea::focusNextPrevChild(next);
    stops.value(stops.indexOf(window()->focusWidget()) + (next ? 1 : -1), this)->setFocus(Qt::TabFocusReason);
    revealFocus();
    return true;
}

void RowScroller::insertRows(int first, int last)
{
    if (first <= m_topRow && (m_topRow > 0 || m_topOffset > 0))
        m_topRow += last - first + 1;
    const bool isAppendedUnseen = first == m_heights.count() && !m_visible.empty() && m_visible.back().row < first - 1;
    m_heights.insert(first, last - first + 1, std::bind_front(&RowScroller::estimateHeights, this, first));
    if (isAppendedUnseen && !m_needsLayout) {
        const QScopedValueRollback layingOut(m_isLayingOut, true);
        syncScrollBar();
        return;
    }
    m_visible.clear();
    scheduleLayout();
}

void RowScroller::removeRows(int first, int last)
{
    m_heights.remove(first, last - first + 1);
    if (last < m_topRow) {
        m_topRow -= last - first + 1;
    } else if (first <= m_topRow) {
        m_topRow = first;
        m_topOffset = 0;
    }
    m_visible.clear();
    scheduleLayout();
}

Card &RowScroller::cardFor(EntryId entry)
{
    Card *&card = m_cards[entry];
    if (!card) {
        card = makeCard(entry);
        card->setParent(viewport());
        card->layout()->setSizeConstraint(QLayout::SetNoConstraint);
        card->refresh();
        card->ensurePolished();
    }
    return *card;
}

std::optional<EntryId> RowScroller::focusedCard() const
{
    const QWidget *focused = window()->focusWidget();
    for (const auto &[entry, card] : m_cards) {
        if (card->isAncestorOf(focused))
            return entry;
    }
    return std::nullopt;
}

void RowScroller::revealFocus()
{
    const auto entry = focusedCard();
    const int row = entry ? rowOfCard(*entry) : -1;
    if (row < 0)
        return;
    layOut();
    const QWidget *focused = window()->focusWidget();
    const Card &card = cardFor(*entry);
    if (rowRect(row).isValid() && heightOf(row) > viewport()->height() - coveredHeight()) {
        const int top = focused->mapTo(viewport(), QPoint()).y();
        if (top >= coveredHeight() && top + focused->height() <= viewport()->height())
            return;
    }
    ensureVisible(row, 0, focused->mapTo(&card, QPoint()).y() > card.height() / 2 ? Qt::BottomEdge : Qt::TopEdge);
}

int RowScroller::heightOf(int row)
{
    const auto entry = cardAt(row);
    const int height = entry ? cardHeight(row, *entry) : measureHeight(row);
    m_heights.setHeight(row, height);
    return height;
}

int RowScroller::cardHeight(int row, EntryId entry)
{
    Card &card = cardFor(entry);
    card.setAtLine(isCardAtLine(row));
    const QMargins margins = cardMargins(row);
    const int width = std::max(1, viewport()->width() - margins.left() - margins.right());
    card.resize(width, card.height());
    settleLayouts(card);
    return margins.top() + margins.bottom()
        + (card.hasHeightForWidth() ? card.heightForWidth(width) : card.sizeHint().height());
}

/// One at most, since the next frame is due soon.
void RowScroller::prepareCardAhead()
{
    if (m_needsLayout || m_visible.empty())
        return;
    const int edge = (m_direction > 0 ? m_visible.back() : m_visible.front()).row;
    for (int step = 1, cards = 0; step <= rowsAhead && cards < 3; ++step) {
        const int row = edge + step * m_direction;
        const auto entry = row >= 0 && row < m_heights.count() ? cardAt(row) : std::nullopt;
        if (!entry)
            continue;
        ++cards;
        if (!m_cards.contains(*entry)) {
            cardHeight(row, *entry);
            return;
        }
    }
}

void RowScroller::layOut(Repaint repaint)
{
    if (m_isLayingOut)
        return;
    {
        const QScopedValueRollback layingOut(m_isLayingOut, true);
        const bool keepsPixels = !std::exchange(m_needsLayout, false) && repaint == Repaint::WhatMoved;
        const std::vector<VisibleRow> before = m_visible;
        m_topRow = std::clamp(m_topRow, 0, std::max(0, m_heights.count() - 1));
        if (const int unfilled = fillViewport(); unfilled > 0 && (m_topRow > 0 || m_topOffset > 0)) {
            m_topOffset -= unfilled;
            fillViewport();
        }
        if (!keepsPixels || !scrollPixels(before))
            viewport()->update();
        placeCards();
        syncScrollBar();
    }
    emit rowsLaidOut();
}

bool RowScroller::scrollPixels(const std::vector<VisibleRow> &before)
{
    std::optional<int> distance;
    for (const auto &[row, rect] : m_visible) {
        const auto was = std::ranges::find(before, row, &VisibleRow::row);
        if (was == before.end())
            continue;
        distance = distance.value_or(rect.top() - was->rect.top());
        if (was->rect.translated(0, *distance) != rect)
            return false;
    }
    if (distance.value_or(0) != 0) {
        viewport()->scroll(0, *distance);
        repaintAfterScroll(*distance);
    }
    return distance.has_value();
}

/// Makes the top row the one that the offset falls in, lists the rows from there, and gives the room left below.
int RowScroller::fillViewport()
{
    m_visible.clear();
    while (m_topOffset < 0 && m_topRow > 0)
        m_topOffset += heightOf(--m_topRow);
    m_topOffset = std::max(0, m_topOffset);
    int y = -m_topOffset;
    for (int row = m_topRow; row < m_heights.count() && y < viewport()->height(); ++row) {
        const QRect rect(0, y, viewport()->width(), heightOf(row));
        y += rect.height();
        if (y > 0 || row == m_heights.count() - 1)
            m_visible.push_back({row, rect});
    }
    if (!m_visible.empty()) {
        m_topRow = m_visible.front().row;
        m_topOffset = -m_visible.front().rect.top();
    }
    return viewport()->height() - y;
}

void RowScroller::placeCards()
{
    QSet<EntryId> shown;
    for (const auto &[row, rect] : m_visible) {
        const auto entry = cardAt(row);
        if (!entry)
            continue;
        Card &card = cardFor(*entry);
        card.setGeometry(rect.marginsRemoved(cardMargins(row)));
        // A child is drawn over whatever its parent paints, so it must leave the covered strip out itself.
        if (const int hidden = coveredHeight() - card.y(); hidden > 0 && coveredHeight() > 0)
            card.setMask(QRect(0, hidden, card.width(), card.height()));
        else
            card.clearMask();
        card.show();
        shown.insert(*entry);
    }

    const auto focused = focusedCard();
    // Only one goes at a time, the farthest, since destroying them all takes longer than a frame.
    const auto distance = [&](const auto &held) {
        const int row = rowOfCard(held.first);
        return row < 0 ? std::numeric_limits<int>::max() : held.first == focused ? 0 : std::abs(row - m_topRow);
    };
    const size_t spare = m_cards.size() - shown.size();
    const auto farthest =
        spare > mostSpareCards ? std::optional(std::ranges::max_element(m_cards, {}, distance)->first) : std::nullopt;
    // Turning whole pages leaves several behind each time.
    const bool hasTooMany = spare > 2 * mostSpareCards;
    std::erase_if(m_cards, [&](const auto &held) {
        const auto &[entry, card] = held;
        if (shown.contains(entry))
            return false;
        // Hiding it would take the focus from someone who is typing.
        if (entry == focused && rowOfCard(entry) >= 0) {
            card->move(card->x(), -card->height() - 1);
            return false;
        }
        releaseFocus(card);
        card->hide();
        if ((!hasTooMany && entry != farthest) || card->template findChild<QDialog *>())
            return false;
        card->deleteLater();
        return true;
    });
}

void RowScroller::syncScrollBar()
{
    QScrollBar *bar = verticalScrollBar();
    bar->setRange(0, std::max(0, m_heights.total() - viewport()->height()));
    bar->setPageStep(std::max(1, viewport()->height() - coveredHeight() - bar->singleStep()));
    bar->setValue(m_heights.offsetOf(std::min(m_topRow, m_heights.count())) + m_topOffset);
}

} // namespace proofdeck
