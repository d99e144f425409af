#include "views/diff/diffkeys.h"

#include "models/items/diffnavigation.h"
#include "views/diff/diffview.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace proofdeck {

namespace {

void turnPage(DiffView &view, int direction, bool extend)
{
    const int y = std::max(view.rowRect(view.selection().cursor.row).top(), view.scene().metrics.headerHeight);
    view.verticalScrollBar()->triggerAction(direction > 0 ? QScrollBar::SliderPageStepAdd
                                                          : QScrollBar::SliderPageStepSub);
    if (const int row = stepLine(view.model(), view.rowAt(y) - 1, 1); view.rowRect(row).isValid())
        view.setSelection({{extend ? view.selection().start.row : row}, {row}, view.selection().side});
}

bool moveSlider(DiffView &view, qreal distance)
{
    const auto position = view.slider(view.currentFile());
    if (position)
        view.setSlider(view.currentFile(), *position + distance);
    return position.has_value();
}

void activateRow(DiffView &view, int row)
{
    if (const auto card = view.model().cardAt(row))
        view.revealCard(*card)->activate();
    else if (view.model().row(row).kind == DiffRow::Kind::FileHeader)
        view.toggleFile(view.model().fileIndexAt(row));
}

} // namespace

bool handleDiffKey(DiffView &view, QKeyEvent &event)
{
    const DiffRowModel &model = view.model();
    const bool extend = event.modifiers().testFlag(Qt::ShiftModifier);
    const int cursor = view.selection().cursor.row;
    // Keys that a card's control did not want are not meant for the cursor.
    if (cursor < 0 || view.window()->focusWidget() != &view) {
        if (event.key() == Qt::Key_Escape)
            view.setFocus();
        return true;
    }
    switch (event.key()) {
    case Qt::Key_Down:
    case Qt::Key_Up:
        view.moveCursor(stepLine(model, cursor, event.key() == Qt::Key_Down ? 1 : -1), extend);
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        return moveSlider(view, event.key() == Qt::Key_Left ? -0.05 : 0.05);
    case Qt::Key_Space:
        turnPage(view, extend ? -1 : 1, false);
        break;
    case Qt::Key_PageDown:
    case Qt::Key_PageUp:
        turnPage(view, event.key() == Qt::Key_PageDown ? 1 : -1, extend);
        break;
    case Qt::Key_Home:
        view.noteJump();
        view.moveCursor(0, extend);
        view.scrollToRow(0);
        break;
    case Qt::Key_End:
        view.noteJump();
        view.moveCursor(stepLine(model, model.rowCount(), -1), extend);
        break;
    case Qt::Key_Escape:
        // With nothing to unselect, it is for whatever holds the view.
        event.setAccepted(view.selection().start != view.selection().cursor);
        view.setSelection({.cursor = {cursor}, .side = view.selection().side});
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        activateRow(view, cursor);
        break;
    default:
        event.ignore();
    }
    return true;
}

} // namespace proofdeck
