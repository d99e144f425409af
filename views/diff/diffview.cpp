#include "views/diff/diffview.h"

#include "models/items/diffnavigation.h"
#include "views/diff/diffaccessible.h"
#include "views/diff/diffcards.h"
#include "views/diff/diffcoloring.h"
#include "views/diff/diffkeys.h"
#include "views/diff/diffpointer.h"
#include "views/discussion/threadcomments.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace proofdeck {

namespace {

constexpr int gapPadding = 8;
/// As a position's offset: above any lead.
constexpr int atStart = std::numeric_limits<int>::min();

} // namespace

DiffView::DiffView(DiffRowModel &model, CardContext &context)
    : RowScroller(context)
    , m_model(model)
    , m_scene{.model = model, .layouts = {m_scene.metrics, context.markdown().highlighter()}}
{
    setAccessibleName(tr("Diff"));
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    verticalScrollBar()->setSingleStep(m_scene.metrics.lineHeight);
    horizontalScrollBar()->setSingleStep(m_scene.metrics.lineHeight);
    attach(model);
    followRowChanges();
    keepPlaceAcrossResets();
    new DiffPointer(*this);
    makeAccessible(*this);
    followSyntaxColors(*this);
    connect(this, &RowScroller::rowsLaidOut, this, &DiffView::updateSideways);
    connect(this, &RowScroller::rowsLaidOut, this, &DiffView::placeLead);
    setSelection({.cursor = {model.rowCount() > 0 ? 0 : -1}});
}

int DiffView::currentFile()
{
    if (visibleRows().empty())
        return -1;
    const int cursor = selection().cursor.row;
    return rowRect(cursor).isValid() ? m_model.fileIndexAt(cursor) : topFile();
}

QRect DiffView::stickyHeader()
{
    if (visibleRows().empty() || m_model.isCollapsed(topFile()))
        return {};
    const int file = topFile();
    if (topRow() == m_model.headerRow(file) && topOffset() <= DiffMetrics::margin + (file == 0 ? m_leadHeight : 0))
        return {};
    const QRect end = rowRect(m_model.headerRow(file + 1) - 1);
    const int height = coveredHeight();
    return {0, end.isValid() ? std::min(0, end.top() - height) : 0, viewport()->width(), height};
}

std::optional<qint64> DiffView::pointedComment()
{
    const auto card = focusedCard() ? std::nullopt : cardNear(m_model, selection().cursor.row, EntryId::Kind::Thread);
    const Thread *thread = card ? findThread(context().discussion().content().threads, card->id) : nullptr;
    if (!thread)
        return RowScroller::pointedComment();
    // Of a long thread, the last that shows.
    for (const ThreadComments *shown : findChildren<ThreadComments *>()) {
        if (shown->isVisible() && shown->threadId() == thread->id())
            return shown->lastShown();
    }
    return thread->comments.last().id;
}

DiffView::Position DiffView::position() const
{
    // A lead comes and goes, so an offset below it counts from its end.
    const int offset = topRow() == 0 && topOffset() > 0 ? topOffset() - m_leadHeight : topOffset();
    return {m_model.placeOf(topRow()), topRow() == 0 && topOffset() <= 0 ? atStart : offset,
            m_model.placeOf(selection().cursor.row), selection().side};
}

void DiffView::setPosition(const Position &position)
{
    const int top = m_model.rowNearest(position.top);
    if (position.topOffset == atStart)
        scrollToRow(top);
    else
        scrollToRow(top, -position.topOffset - (top == 0 ? m_leadHeight : 0));
    setSelection({.cursor = {m_model.rowNearest(position.cursor)}, .side = position.side});
}

void DiffView::moveSilently(const std::function<void()> &move)
{
    const QScopedValueRollback silent(m_isSilent, true);
    move();
}

void DiffView::setLead(QWidget *lead)
{
    if (QWidget *former = std::exchange(m_lead, lead)) {
        releaseFocus(former);
        former->hide();
        former->deleteLater();
    }
    m_leadHeight = 0;
    if (lead) {
        lead->setParent(viewport());
        lead->ensurePolished();
    }
    scheduleLayout();
}

void DiffView::addMenuActions(const QList<QAction *> &actions)
{
    m_menuActions = actions + m_menuActions;
}

void DiffView::noteJump()
{
    if (!m_isSilent)
        emit aboutToJump();
}

void DiffView::placeLead()
{
    if (!m_lead)
        return;
    const QRect first = rowRect(0);
    m_lead->setVisible(first.isValid());
    if (first.isValid())
        m_lead->setGeometry(DiffMetrics::margin, first.top() + DiffMetrics::margin,
                            first.width() - 2 * DiffMetrics::margin, m_leadHeight - DiffMetrics::margin);
}

void DiffView::setWraps(bool wraps)
{
    m_scene.wraps = wraps;
    m_overhang = 0;
    scheduleLayout();
}

void DiffView::setPictures(const FilePtr &file, const QImage &before, const QImage &after)
{
    if (m_scene.pictures.contains(file.get()))
        m_scene.pictures.insert(file.get(), {before, after, true});
    viewport()->update();
}

bool DiffView::setSlider(int file, std::optional<qreal> position)
{
    const auto pair = m_scene.pictures.find(m_model.diff().files().value(file).get());
    if (pair == m_scene.pictures.end() || !pair->canSlide())
        return false;
    pair->slider = position ? std::optional(std::clamp(*position, 0.0, 1.0)) : std::nullopt;
    viewport()->update();
    return true;
}

std::optional<qreal> DiffView::slider(int file) const
{
    return m_scene.pictures.value(m_model.diff().files().value(file).get()).slider;
}

void DiffView::setSelection(const DiffSelection &selection)
{
    m_scene.selection = selection;
    if (selection.start.row < 0)
        m_scene.selection.start = selection.cursor;
    viewport()->update();
    emit selectionChanged();
}

void DiffView::moveCursor(int row, bool extend)
{
    if (row < 0)
        return;
    ensureVisible(row, 2 * m_scene.metrics.lineHeight);
    setSelection({{extend ? selection().start.row : row}, {row}, selection().side});
}

void DiffView::jumpTo(int row)
{
    if (row < 0)
        return;
    noteJump();
    if (const QRect shown = rowRect(row); !shown.isValid() || shown.top() > viewport()->height() * 2 / 3)
        scrollToRow(row, viewport()->height() / 4);
    moveCursor(row);
}

void DiffView::showFile(int file)
{
    noteJump();
    scrollToRow(m_model.headerRow(file), file == 0 ? -m_leadHeight : 0);
    const int change = firstChangeIn(m_model, file);
    if (rowRect(change).isValid())
        setSelection({{change}, {change}, selection().side});
    else
        moveSilently([&] { jumpTo(change); });
}

Card *DiffView::showCard(EntryId entry)
{
    const int file = m_model.fileOfCard(entry);
    if (file < 0)
        return nullptr;
    m_model.setCollapsed(file, false);
    jumpTo(rowOfCard(entry));
    return revealCard(entry);
}

void DiffView::showLine(int file, Side side, int number, TextRange part)
{
    noteJump();
    m_model.setCollapsed(file, false);
    const int row = m_model.rowOfLine(file, side, number);
    m_scene.selection.side = side;
    moveSilently([&] { jumpTo(row < 0 ? m_model.headerRow(file) : row); });
    if (const QRect rect = rowRect(row); rect.isValid() && !m_scene.wraps) {
        const qreal right = m_scene.layout(row, rect, side).rectsOf(part).value(0).right();
        const int room = m_scene.pane(row, rect, side).text.width();
        horizontalScrollBar()->setValue(right <= room ? 0 : qRound(right) - room / 2);
    }
}

void DiffView::selectLines(int file, const LineRange &lines)
{
    if (lines.isWholeFile()) {
        m_model.setCollapsed(file, false);
        showFile(file);
        return;
    }
    showLine(file, lines.side, lines.first);
    if (const int last = m_model.rowOfLine(file, lines.side, lines.last); last >= 0)
        setSelection({{last}, selection().cursor, lines.side});
}

bool DiffView::followMove(int row, Side side)
{
    const MovedBlock *block = m_scene.moveAt(row, side);
    if (!block)
        return false;
    const int number = m_model.fileAt(row)->lines[m_model.row(row).index(side)].number(side);
    showLine(block->otherFile, side == Side::Old ? Side::New : Side::Old, block->otherFirst + number - block->first);
    return true;
}

void DiffView::toggleFile(int file)
{
    if (file < 0)
        return;
    holdHeader(file);
    m_model.setCollapsed(file, !m_model.isCollapsed(file));
}

void DiffView::toggleViewed(int file)
{
    if (file < 0 || !m_model.takesViewedMark(file)) {
        emit noted(tr("Only a file's whole change can be marked as viewed."));
        return;
    }
    holdHeader(file);
    emit viewedToggled(file);
}

/// The header stays where it is seen while its file folds, which for a sticky one is not where its row is.
void DiffView::holdHeader(int file)
{
    if (file == topFile() && stickyHeader().isValid())
        scrollToRow(m_model.headerRow(file), file == 0 ? -m_leadHeight : 0);
    setSelection({.cursor = {m_model.headerRow(file)}, .side = selection().side});
}

void DiffView::commentOnSelection()
{
    const int cursor = selection().cursor.row;
    if (m_scene.takesComments && cursor >= 0)
        emit commentRequested(selectedLines(m_model, selection()).value_or(wholeFile(m_model.fileAt(cursor))));
}

int DiffView::estimateHeight(int row) const
{
    const DiffMetrics &metrics = m_scene.metrics;
    switch (m_model.row(row).kind) {
    case DiffRow::Kind::FileHeader:
        return (row == 0 ? m_leadHeight : 0) + DiffMetrics::margin + metrics.headerHeight;
    case DiffRow::Kind::Notice:
        return metrics.headerHeight + 4;
    case DiffRow::Kind::Picture:
        return DiffMetrics::pictureHeight;
    case DiffRow::Kind::Gap:
        return metrics.lineHeight + gapPadding;
    case DiffRow::Kind::Card:
        return 7 * metrics.lineHeight;
    case DiffRow::Kind::FileEnd:
        return (m_model.isCollapsed(m_model.fileIndexAt(row)) ? 0 : DiffMetrics::corner)
            + (row == m_model.rowCount() - 1 ? DiffMetrics::margin : 0);
    case DiffRow::Kind::Line:
        break;
    }
    return metrics.lineHeight;
}

void DiffView::estimateHeights(int first, std::span<int> heights) const
{
    const int lineHeight = m_scene.metrics.lineHeight;
    for (int at = 0; at < std::ssize(heights);) {
        const std::span<const DiffRow> rows = m_model.restOfFile(first + at);
        for (const DiffRow &row : rows.first(std::min(rows.size(), heights.size() - at))) {
            heights[at] = row.kind == DiffRow::Kind::Line ? lineHeight
                : row.kind == DiffRow::Kind::Gap          ? lineHeight + gapPadding
                                                          : estimateHeight(first + at);
            ++at;
        }
    }
}

int DiffView::measureHeight(int row)
{
    if (row == 0 && m_lead)
        m_leadHeight = DiffMetrics::margin + m_lead->heightForWidth(viewport()->width() - 2 * DiffMetrics::margin);
    const DiffRow &at = m_model.row(row);
    if (const FilePtr &file = m_model.fileAt(row);
        at.kind == DiffRow::Kind::Picture && !m_scene.pictures.contains(file.get())) {
        m_scene.pictures.insert(file.get(), {});
        emit picturesRequested(file);
    }
    if (at.kind != DiffRow::Kind::Line)
        return estimateHeight(row);
    int height = 0;
    for (const Side side : {Side::Old, Side::New}) {
        if (at.index(side) < 0)
            continue;
        const LineLayout &layout = m_scene.layout(row, viewport()->rect(), side);
        height = std::max(height, layout.height());
        if (!m_scene.wraps)
            m_overhang =
                std::max(m_overhang, layout.width() - m_scene.pane(row, viewport()->rect(), side).text.width());
    }
    return height;
}

Card *DiffView::makeCard(EntryId entry)
{
    return makeDiffCard(context(), entry);
}

bool DiffView::isCardAtLine(int row) const
{
    return hangsUnderLine(m_model.row(row));
}

QMargins DiffView::cardMargins(int row) const
{
    return diffCardMargins(m_scene, row, viewport()->rect());
}

void DiffView::changeEvent(QEvent *event)
{
    RowScroller::changeEvent(event);
    if (event->type() != QEvent::FontChange
        || (DiffMetrics().font == m_scene.metrics.font && tabWidth() == m_scene.metrics.tabColumns))
        return;
    m_scene.metrics = {};
    m_scene.layouts.clear();
    m_overhang = 0;
    scheduleLayout();
}

void DiffView::repaintAfterScroll(int distance)
{
    viewport()->update(0, 0, viewport()->width(), coveredHeight() + std::max(0, distance));
    if (m_scene.mouse) {
        for (const int y : {m_scene.mouse->y(), m_scene.mouse->y() + distance})
            viewport()->update(rowRect(rowAt(y)));
    }
}

void DiffView::paintEvent(QPaintEvent *event)
{
    const std::vector<VisibleRow> rows = visibleRows();
    const QRect sticky = stickyHeader();
    m_scene.scrollX = horizontalScrollBar()->value();
    DiffPainter painter(viewport(), m_scene);
    painter.paintBackground(viewport()->rect().adjusted(0, rows.empty() ? 0 : rows.back().rect.bottom() + 1, 0, 0));
    for (const auto &[row, rect] : rows) {
        if (event->region().intersects(rect))
            painter.paintRow(row, rect);
    }
    if (event->region().intersects(sticky))
        painter.paintStickyHeader(topFile(), sticky);
}

void DiffView::keyPressEvent(QKeyEvent *event)
{
    if (!handleDiffKey(*this, *event))
        RowScroller::keyPressEvent(event);
}

bool DiffView::focusNextPrevChild(bool next)
{
    const int cursor = selection().cursor.row;
    const auto card = next && hasFocus() && cursor >= 0 ? cardAt(cursor) : std::nullopt;
    return (card && focusIntoCard(*card)) || RowScroller::focusNextPrevChild(next);
}

void DiffView::followRowChanges()
{
    connect(&m_model, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex &, int first, int last) {
        for (int *row : {&m_scene.selection.start.row, &m_scene.selection.cursor.row})
            *row = *row >= first ? *row + last - first + 1 : std::max(*row, 0);
    });
    connect(&m_model, &QAbstractItemModel::rowsRemoved, this, [this](const QModelIndex &, int first, int last) {
        // A file's header is never removed, so there is a row above.
        for (int *row : {&m_scene.selection.start.row, &m_scene.selection.cursor.row})
            *row = *row > last ? *row - (last - first + 1) : std::min(*row, first - 1);
    });
}

void DiffView::keepPlaceAcrossResets()
{
    connect(&m_model, &QAbstractItemModel::modelAboutToBeReset, this, [this] { m_beforeReset = position(); });
    connect(&m_model, &QAbstractItemModel::modelReset, this, [this] {
        m_overhang = 0;
        m_scene.pictures.clear();
        setPosition(m_beforeReset);
    });
}

void DiffView::updateSideways()
{
    horizontalScrollBar()->setPageStep(viewport()->width() / 2);
    horizontalScrollBar()->setMaximum(m_overhang);
}

} // namespace proofdeck
