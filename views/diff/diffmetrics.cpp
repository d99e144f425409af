#include "views/diff/diffmetrics.h"

#include "views/widgets/theme.h"

#include <QFontMetricsF>
#include <QtMath>

namespace proofdeck {

DiffMetrics::DiffMetrics()
    : font(zoomed(codeFont()))
    , characterWidth(QFontMetricsF(font).horizontalAdvance(u'0'))
    , lineHeight(QFontMetrics(font).height() + 2)
    , headerHeight(QFontMetrics(textFont()).height() + 16)
    , tabColumns(tabWidth())
{
}

QRect DiffMetrics::viewedButton(const QRect &bar)
{
    const int width = QFontMetrics(textFont(0.95)).horizontalAdvance(Tr::tr("Viewed")) + 35;
    return {inner(bar).right() - 6 - width, bar.top() + 5, width, bar.height() - 10};
}

DiffMetrics::Pane DiffMetrics::pane(const FileDiff &file, const QRect &row, Side side, bool split) const
{
    Pane pane{.all = inner(row)};
    if (split && !file.hasSide(Side::Old)) {
        side = Side::New;
    } else if (split && !file.hasSide(Side::New)) {
        side = Side::Old;
    } else if (split) {
        // Equal widths let a context line share one layout between the panes.
        const int half = (pane.all.width() - 1) / 2;
        pane.all = {side == Side::Old ? pane.all.left() : pane.all.right() + 1 - half, row.top(), half, row.height()};
    }
    const Hunk last = file.hunks.empty() ? Hunk() : file.hunks.back();
    const int highest = std::max({last.oldFirst + last.oldCount, last.newFirst + last.newCount, 999});
    const int numberWidth = qCeil(QString::number(highest).size() * characterWidth) + 16;

    int x = pane.all.left();
    const auto take = [&](int width) { return QRect(std::exchange(x, x + width), row.top(), width, row.height()); };
    if (!split || side == Side::Old)
        pane.oldNumber = take(numberWidth);
    if (!split || side == Side::New)
        pane.newNumber = take(numberWidth);
    pane.sign = take(lineHeight + 2);
    pane.text = take(std::max(20, pane.all.right() - x - 6));
    return pane;
}

QList<DiffMetrics::GapButton> DiffMetrics::gapButtons(const FileDiff &file, int gap, const QRect &row, bool split) const
{
    const Pane first = pane(file, row, Side::Old, split);
    const QRect gutter(first.all.topLeft(), QPoint(first.sign.left() - 1, row.bottom()));
    const Expansion all{gap, Expansion::everything, Expansion::everything};
    const GapButton down{gutter, u"expand-down"_s, {gap, Expansion::step, 0}};
    const GapButton up{gutter, u"expand-up"_s, {gap, 0, Expansion::step}};
    const GapButton label{QRect(gutter.topRight() + QPoint(1, 0), inner(row).bottomRight()), {}, all};

    if (gap == std::ssize(file.hunks))
        return {down, label};
    if (hiddenLines(file, gap) <= Expansion::step)
        return {{gutter, u"expand-all"_s, all}, label};
    if (gap == 0)
        return {up, label};
    QList<GapButton> buttons{down, up, label};
    buttons[0].rect.setWidth(gutter.width() / 2);
    buttons[1].rect.setLeft(buttons[0].rect.right() + 1);
    return buttons;
}

} // namespace proofdeck
