#include "views/diff/diffscene.h"

namespace proofdeck {

DiffMetrics::Pane DiffScene::pane(int row, const QRect &rect, Side side) const
{
    return metrics.pane(*model.fileAt(row), rect, side, model.isSplit());
}

const LineLayout &DiffScene::layout(int row, const QRect &rect, Side side)
{
    return layouts.of(model.fileAt(row), model.row(row).index(side), wraps ? pane(row, rect, side).text.width() : 0);
}

const MovedBlock *DiffScene::moveAt(int row, Side side) const
{
    const DiffRow &at = model.row(row);
    if (at.kind != DiffRow::Kind::Line || at.index(side) < 0)
        return nullptr;
    return findings.moves.at(model.fileIndexAt(row), side, model.fileAt(row)->lines[at.index(side)].number(side));
}

std::pair<QRect, Chip> DiffScene::moveLink(int row, const QRect &rect, Side side)
{
    const MovedBlock *block = moveAt(row, side);
    if (!block || model.fileAt(row)->lines[model.row(row).index(side)].number(side) != block->first)
        return {};
    const QString name = model.diff().files()[block->otherFile]->path.section(u'/', -1).left(40);
    const QString place = block->otherFile == block->file
        ? Tr::tr("line %1").arg(block->otherFirst)
        : u"%1:%2"_s.arg(VisibleText(name).text(), QString::number(block->otherFirst));
    const Chip chip{(side == Side::Old ? Tr::tr("Moved to %1") : Tr::tr("Moved from %1")).arg(place), u"moved"_s,
                    &Theme::merged, &Theme::surface};
    const QRect text = pane(row, rect, side).text;
    if (chipSize(chip).width() > text.width() - layout(row, rect, side).width() + scrollX - 8)
        return {QRect(pane(row, rect, side).sign.topLeft(), QSize(metrics.lineHeight + 2, metrics.lineHeight))
                    .adjusted(1, 1, 0, -1),
                {.icon = chip.icon, .color = chip.color}};
    const int width = chipSize(chip).width();
    return {QRect(text.right() + 3 - width, rect.top() + 1, width, metrics.lineHeight - 2), chip};
}

} // namespace proofdeck
