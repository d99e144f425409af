#include "views/diff/diffpointer.h"

#include "views/diff/diffview.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QScrollBar>

namespace proofdeck {

DiffPointer::DiffPointer(DiffView &view) : QObject(&view), m_view(view)
{
    view.viewport()->setMouseTracking(true);
    view.viewport()->installEventFilter(this);
    m_edgeScroll.setInterval(30);
    connect(&m_edgeScroll, &QTimer::timeout, this, [this] {
        const int beyond = m_point.y() - std::clamp(m_point.y(), 0, m_view.viewport()->height());
        m_view.verticalScrollBar()->setValue(m_view.verticalScrollBar()->value() + beyond);
        drag();
    });
}

bool DiffPointer::eventFilter(QObject * /*watched*/, QEvent *event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        if (const Qt::MouseButton button = static_cast<QMouseEvent *>(event)->button();
            button == Qt::BackButton || button == Qt::ForwardButton)
            return false;
        press(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release();
        return true;
    case QEvent::ToolTip:
        hover(static_cast<QHelpEvent *>(event)->pos());
        return true;
    case QEvent::Leave:
        m_view.scene().mouse.reset();
        m_view.viewport()->update();
        return false;
    default:
        return false;
    }
}

DiffPointer::Hit DiffPointer::hitAt(QPoint point) const
{
    const DiffRowModel &model = m_view.model();
    const QRect inner = DiffMetrics::inner(m_view.viewport()->rect());
    const int row = m_view.rowAt(point.y());
    if (row < 0 || point.x() < inner.left() || point.x() > inner.right())
        return {};
    const auto inHeader = [&](int header, const QRect &bar) {
        return Hit{model.takesViewedMark(model.fileIndexAt(header)) && DiffMetrics::viewedButton(bar).contains(point)
                       ? Part::Viewed
                       : Part::Header,
                   header};
    };
    if (m_view.stickyHeader().contains(point))
        return inHeader(model.headerRow(m_view.topFile()), m_view.stickyHeader());
    const DiffRow &at = model.row(row);
    const QRect rect = m_view.rowRect(row);
    if (at.kind == DiffRow::Kind::FileHeader && m_view.scene().metrics.headerBar(rect).contains(point))
        return inHeader(row, m_view.scene().metrics.headerBar(rect));
    if (at.kind == DiffRow::Kind::Picture) {
        const PicturePair pair = m_view.scene().pictures.value(model.fileAt(row).get());
        if (pair.switchButton(DiffMetrics::inner(rect)).contains(point))
            return {Part::PictureSwitch, row};
        return pair.slider ? Hit{Part::Slider, row} : Hit();
    }
    if (at.kind == DiffRow::Kind::Gap && model.hasFiles())
        return {Part::Gap, row};
    if (at.kind != DiffRow::Kind::Line)
        return {};

    DiffScene &scene = m_view.scene();
    const DiffMetrics::Pane old = scene.pane(row, rect, Side::Old);
    const Side side = (model.isSplitAt(row) ? old.all : old.oldNumber).contains(point) ? Side::Old : Side::New;
    if (model.isSplitAt(row) && at.index(side) < 0)
        return {};
    if (scene.moveLink(row, rect, at.sideNearest(side)).first.contains(point))
        return {Part::MoveLink, row, at.sideNearest(side)};
    const DiffMetrics::Pane pane = scene.pane(row, rect, side);
    const Part part = point.x() > pane.sign.right()        ? Part::Text
        : pane.sign.contains(point) && scene.takesComments ? Part::CommentButton
                                                           : Part::Number;
    return {part, row, side};
}

int DiffPointer::columnAt(int row, Side side, QPoint point) const
{
    const DiffRow &at = m_view.model().row(row);
    if (at.kind != DiffRow::Kind::Line || (m_view.model().isSplitAt(row) && at.index(side) < 0))
        return 0;
    DiffScene &scene = m_view.scene();
    const QRect rect = m_view.rowRect(row);
    const QPoint origin = scene.pane(row, rect, side).text.topLeft() - QPoint(scene.scrollX, 0);
    return scene.layout(row, rect, at.sideNearest(side)).offsetAt(point - origin);
}

void DiffPointer::press(const QMouseEvent &event)
{
    const DiffRowModel &model = m_view.model();
    const auto [part, row, side] = hitAt(event.pos());
    const DiffSelection before = m_view.selection();
    if (event.button() != Qt::LeftButton) {
        // For the context menu.
        if (row >= 0 && part != Part::Gap && (!before.covers(row) || before.start == before.cursor)) {
            const DiffSelection::Point point{row, part == Part::Text ? columnAt(row, side, event.pos()) : 0};
            m_view.setSelection({point, point, side, part == Part::Text});
        }
        return;
    }
    if (const auto name = event.modifiers().testFlag(Qt::ControlModifier) ? nameUnder(event.pos()) : std::nullopt) {
        const DiffSelection::Point point{row, name->first.offset};
        m_view.setSelection({point, point, side, true});
        emit m_view.definitionRequested(name->first);
        return;
    }
    if (part == Part::Header) {
        m_view.toggleFile(model.fileIndexAt(row));
    } else if (part == Part::Viewed) {
        m_view.toggleViewed(model.fileIndexAt(row));
    } else if (part == Part::MoveLink) {
        m_view.followMove(row, side);
    } else if (part == Part::PictureSwitch) {
        const int file = model.fileIndexAt(row);
        m_view.setSlider(file, m_view.slider(file) ? std::nullopt : std::optional(0.5));
    } else if (part == Part::Slider) {
        m_dragged = part;
        m_slidRow = row;
        m_point = event.pos();
        drag();
    } else if (part == Part::Gap) {
        const FilePtr file = model.fileAt(row);
        for (const auto &button :
             m_view.scene().metrics.gapButtons(*file, model.row(row).item, m_view.rowRect(row), model.isSplit())) {
            if (button.rect.contains(event.pos()))
                emit m_view.contextRequested(file, {button.expansion});
        }
    } else if (part == Part::Text && event.type() == QEvent::MouseButtonDblClick) {
        const DiffRow &at = model.row(row);
        const TextRange word =
            wordAt(model.fileAt(row)->text(at.index(at.sideNearest(side))), columnAt(row, side, event.pos()));
        m_view.setSelection({{row, word.offset}, {row, word.offset + word.length}, side, true});
    } else if (part == Part::CommentButton && before.covers(row) && before.start.row != before.cursor.row) {
        m_view.commentOnSelection();
    } else if (part != Part::Nothing) {
        const DiffSelection::Point point{row, part == Part::Text ? columnAt(row, side, event.pos()) : 0};
        const bool extends = event.modifiers().testFlag(Qt::ShiftModifier);
        m_view.setSelection({extends ? before.start : point, point, side, part == Part::Text});
        m_dragged = part;
    }
}

std::optional<std::pair<SelectedName, QRect>> DiffPointer::nameUnder(QPoint point) const
{
    const auto [part, row, side] = hitAt(point);
    const auto name = part == Part::Text ? nameAt(m_view.model(), row, side, columnAt(row, side, point)) : std::nullopt;
    if (!name)
        return std::nullopt;
    DiffScene &scene = m_view.scene();
    const QRect rect = m_view.rowRect(row);
    const QPoint origin = scene.pane(row, rect, side).text.topLeft() - QPoint(scene.scrollX, 0);
    for (const QRectF &area : scene.layout(row, rect, name->side).rectsOf({name->offset, int(name->name.size())})) {
        if (area.translated(origin).contains(point))
            return std::pair(*name, area.translated(origin).toAlignedRect());
    }
    return std::nullopt;
}

void DiffPointer::hover(QPoint point)
{
    if (const auto name = nameUnder(point))
        emit m_view.nameHovered(name->first, name->second);
}

void DiffPointer::move(const QMouseEvent &event)
{
    const QPoint point = event.pos();
    m_point = point;
    const Hit hit = hitAt(point);
    const bool isOverStickyHeader = m_view.stickyHeader().contains(point);
    QWidget *viewport = m_view.viewport();
    viewport->setCursor(hit.part == Part::Nothing ? Qt::ArrowCursor
                            : hit.part == Part::Text
                                && !(event.modifiers().testFlag(Qt::ControlModifier) && nameUnder(point))
                            ? Qt::IBeamCursor
                            : Qt::PointingHandCursor);
    for (const std::optional<QPoint> &mouse : {std::exchange(m_view.scene().mouse, point), std::optional(point)}) {
        if (mouse)
            viewport->update(isOverStickyHeader ? viewport->rect()
                                                : m_view.rowRect(m_view.rowAt(mouse->y())) | m_view.stickyHeader());
    }
    if (m_dragged == Part::Nothing)
        return;
    drag();
    if (point.y() >= 0 && point.y() <= viewport->height())
        m_edgeScroll.stop();
    else if (!m_edgeScroll.isActive())
        m_edgeScroll.start();
}

void DiffPointer::drag()
{
    if (m_dragged == Part::Slider) {
        const QRect rect = m_view.rowRect(m_slidRow);
        if (!rect.isValid())
            return;
        const QRect frame =
            m_view.scene().pictures.value(m_view.model().fileAt(m_slidRow).get()).sliderFrame(DiffMetrics::inner(rect));
        m_view.setSlider(m_view.model().fileIndexAt(m_slidRow),
                         qreal(m_point.x() - frame.left()) / std::max(1, frame.width()));
        return;
    }
    const int row = m_view.rowAt(std::clamp(m_point.y(), 0, m_view.viewport()->height() - 1));
    if (row < 0 || m_view.model().row(row).kind != DiffRow::Kind::Line)
        return;
    DiffSelection selection = m_view.selection();
    selection.cursor = {row, selection.isText ? columnAt(row, selection.side, m_point) : 0};
    m_view.setSelection(selection);
}

void DiffPointer::release()
{
    m_edgeScroll.stop();
    if (QClipboard *clipboard = QGuiApplication::clipboard();
        m_view.selection().hasText() && clipboard->supportsSelection())
        clipboard->setText(selectedText(m_view.model(), m_view.selection()), QClipboard::Selection);
    if (std::exchange(m_dragged, Part::Nothing) == Part::CommentButton)
        m_view.commentOnSelection();
}

} // namespace proofdeck
