#include "views/diff/diffcoloring.h"

#include "views/diff/diffview.h"

#include <QTimer>

namespace proofdeck {

namespace {

void correctColorsInView(DiffView &view)
{
    if (!view.isVisible())
        return;
    SyntaxColors &colors = view.scene().layouts.colors();
    for (const RowScroller::VisibleRow &visible : std::vector(view.visibleRows())) {
        const FilePtr file = view.model().fileAt(visible.row);
        if (view.model().row(visible.row).kind != DiffRow::Kind::Line || !colors.claimForCorrection(file))
            continue;
        if (file->hasSide(Side::Old) && file->hasSide(Side::New))
            emit view.contentRequested(file);
        else
            colors.correct(file, {});
    }
}

void repaintLines(DiffView &view, const FilePtr &file, int begin, int end)
{
    if (!view.isVisible())
        return;
    for (const auto &[row, rect] : view.visibleRows()) {
        const auto isAmong = [&](Side side) {
            const int index = view.model().row(row).index(side);
            return index >= begin && index < end;
        };
        if (view.model().fileAt(row) == file && (isAmong(Side::Old) || isAmong(Side::New)))
            view.viewport()->update(rect);
    }
}

} // namespace

void followSyntaxColors(DiffView &view)
{
    const SyntaxColors *colors = &view.scene().layouts.colors();
    QObject::connect(colors, &SyntaxColors::arrived, &view,
                     [&view](const FilePtr &file, int begin, int end) { repaintLines(view, file, begin, end); });
    QObject::connect(colors, &SyntaxColors::corrected, &view, [&view] {
        view.scene().layouts.clear();
        view.viewport()->update();
    });

    // Files that only scroll past are not fetched for their colours.
    auto *rest = new QTimer(&view);
    rest->setSingleShot(true);
    rest->setInterval(std::chrono::milliseconds(120));
    rest->callOnTimeout([&view] { correctColorsInView(view); });
    QObject::connect(&view, &RowScroller::rowsLaidOut, rest, qOverload<>(&QTimer::start));
    QObject::connect(colors, &SyntaxColors::arrived, rest, qOverload<>(&QTimer::start));
}

} // namespace proofdeck
