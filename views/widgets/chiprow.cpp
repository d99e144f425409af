#include "views/widgets/chiprow.h"

#include "views/widgets/icons.h"
#include "views/widgets/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace proofdeck {

namespace {

constexpr int chipIconWidth = 18;
constexpr int chipGap = 6;

bool isFilled(const Chip &chip)
{
    return chip.background || chip.tint.isValid();
}

QFont chipFont(const Chip &chip)
{
    QFont font = chip.isCode ? codeFont() : textFont(1, isFilled(chip) ? QFont::Medium : QFont::Normal);
    if (isFilled(chip))
        font.setPointSizeF(font.pointSizeF() * 0.92);
    return font;
}

int chipPadding(const Chip &chip)
{
    return !isFilled(chip) ? 0 : chip.isCode ? 6 : 9;
}

/// Text and fill in a label's hue, with a lightness that reads in this theme whatever colour its owner picked.
std::pair<QColor, QColor> chipColors(const Chip &chip, const Theme &theme)
{
    if (!chip.tint.isValid())
        return {theme.*chip.color, chip.background ? theme.*chip.background : QColor(Qt::transparent)};
    const float hue = std::max(0.0F, chip.tint.hslHueF());
    const float saturation = std::min(chip.tint.hslSaturationF(), 0.8F);
    if (theme.isDark)
        return {QColor::fromHslF(hue, saturation, 0.8F), QColor::fromHslF(hue, saturation * 0.55F, 0.22F)};
    return {QColor::fromHslF(hue, saturation, 0.24F), QColor::fromHslF(hue, saturation, 0.9F)};
}

} // namespace

Chip Chip::of(const Label &label)
{
    const QColor color(label.color);
    return {.text = label.name, .toolTip = label.description, .tint = color.isValid() ? color : QColor(Qt::gray)};
}

QSize chipSize(const Chip &chip)
{
    return {QFontMetrics(chipFont(chip)).horizontalAdvance(chip.text) + 2 * chipPadding(chip)
                + (chip.icon.isEmpty() ? 0 : chipIconWidth),
            QFontMetrics(textFont()).height() + 5};
}

void paintChip(QPainter &painter, const QRect &rect, const Chip &chip)
{
    const auto [ink, fill] = chipColors(chip, Theme::current());
    const qreal radius = chip.isCode ? 5 : rect.height() / 2.0;
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, radius, radius);

    QRect text = rect.adjusted(chipPadding(chip), 0, -chipPadding(chip), 0);
    if (!chip.icon.isEmpty()) {
        paintIcon(painter, {text.left() - 1, text.top(), 14, text.height()}, chip.icon, ink, 14);
        text.setLeft(text.left() + chipIconWidth - 1);
    }
    painter.setPen(ink);
    painter.setFont(chipFont(chip));
    painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(chip.text, Qt::ElideMiddle, text.width() + 2));
}

ChipRow::ChipRow()
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    hide();
}

void ChipRow::setChips(const QList<Chip> &chips)
{
    if (chips == m_chips)
        return;
    m_chips = chips;
    setAccessibleName(texts().join(u' '));
    setVisible(!chips.isEmpty());
    updateGeometry();
    update();
}

QStringList ChipRow::texts() const
{
    QStringList texts;
    for (const Chip &chip : m_chips)
        texts.append(chip.text);
    return texts;
}

QSize ChipRow::sizeHint() const
{
    const QList<QRect> rects = place(QWIDGETSIZE_MAX);
    return rects.isEmpty() ? QSize(0, 0) : QSize(rects.last().right() + 1, rects.last().height());
}

QSize ChipRow::minimumSizeHint() const
{
    return sizeHint().boundedTo({60, QWIDGETSIZE_MAX});
}

int ChipRow::heightForWidth(int width) const
{
    return m_chips.isEmpty() ? 0 : place(width).last().bottom() + 1;
}

bool ChipRow::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QList<QRect> rects = place(width());
    for (qsizetype at = 0; at < rects.size(); ++at) {
        if (rects[at].contains(help->pos()))
            QToolTip::showText(help->globalPos(), toolTipText(m_chips[at].toolTip), this, rects[at]);
    }
    return true;
}

void ChipRow::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0, std::max(0, (height() - heightForWidth(width())) / 2));
    const QList<QRect> rects = place(width());
    for (qsizetype at = 0; at < rects.size(); ++at)
        paintChip(painter, rects[at], m_chips[at]);
}

QList<QRect> ChipRow::place(int width) const
{
    QList<QRect> rects;
    QPoint at;
    for (const Chip &chip : m_chips) {
        const int wanted = chipSize(chip).width();
        const int height = chipSize(chip).height();
        if (at.x() > 0 && at.x() + wanted > width)
            at = {0, at.y() + height + 4};
        rects.append({at, QSize(std::min(wanted, width), height)});
        at.rx() += wanted + chipGap;
    }
    return rects;
}

} // namespace proofdeck
