#include "views/diff/pictures.h"

#include "views/widgets/chiprow.h"

namespace proofdeck {

namespace {

Chip switchChip(const PicturePair &pair)
{
    return {pair.slider ? Tr::tr("Side by side") : Tr::tr("Slider"), {}, &Theme::link, &Theme::accentSoft};
}

QRect frameIn(const QRect &cell, QSize size)
{
    const QRect room = cell.adjusted(16, 40, -16, -12);
    QRect frame({}, size.scaled(size.boundedTo(room.size()), Qt::KeepAspectRatio));
    frame.moveCenter(room.center());
    return frame;
}

void drawFramed(QPainter &painter, const QRect &frame, const QImage &image, const QColor &color)
{
    painter.fillRect(frame.adjusted(-1, -1, 1, 1), color);
    painter.fillRect(frame, Theme::current().hover);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(frame, image);
}

void drawSlider(QPainter &painter, const QRect &row, const PicturePair &pair)
{
    const Theme &theme = Theme::current();
    const QRect frame = pair.sliderFrame(row);
    const qreal scale = qreal(frame.width()) / std::max(pair.before.width(), pair.after.width());
    const int x = frame.left() + qRound(*pair.slider * frame.width());
    painter.setClipRect(QRect(row.topLeft(), QPoint(x, row.bottom())));
    drawFramed(painter, {frame.topLeft(), pair.before.size() * scale}, pair.before, theme.danger);
    painter.setClipRect(QRect(QPoint(x, row.top()), row.bottomRight()));
    drawFramed(painter, {frame.topLeft(), pair.after.size() * scale}, pair.after, theme.success);
    painter.setClipping(false);
    painter.fillRect(x - 1, frame.top() - 4, 2, frame.height() + 8, theme.accent);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.accent, 2));
    painter.setBrush(theme.surface);
    painter.drawEllipse(QPoint(x, frame.center().y()), 6, 6);
}

} // namespace

QRect PicturePair::sliderFrame(const QRect &row) const
{
    return frameIn(row, before.size().expandedTo(after.size()));
}

QRect PicturePair::switchButton(const QRect &row) const
{
    const QSize size = chipSize(switchChip(*this));
    return canSlide() ? QRect(QPoint(row.center().x() - size.width() / 2, row.top() + 8), size) : QRect();
}

void paintPictures(QPainter &painter, const QRect &row, const FileDiff &file, const PicturePair &pair)
{
    const Theme &theme = Theme::current();
    const int count = file.hasSide(Side::Old) && file.hasSide(Side::New) ? 2 : 1;
    QRect cell(row.left(), row.top(), row.width() / count, row.height());
    painter.save();
    painter.setFont(textFont(0.95));
    for (const Side side : {Side::Old, Side::New}) {
        if (!file.hasSide(side))
            continue;
        const QImage &image = side == Side::Old ? pair.before : pair.after;
        const QColor color = side == Side::Old ? theme.danger : theme.success;
        const QString name = count == 2 ? (side == Side::Old ? Tr::tr("Before") : Tr::tr("After"))
                                        : (side == Side::Old ? Tr::tr("Deleted") : Tr::tr("Added"));
        const QString size = !pair.isLoaded ? Tr::tr("loading…")
            : image.isNull()                ? Tr::tr("cannot be shown")
                                            : u"%1 × %2"_s.arg(image.width()).arg(image.height());
        painter.setPen(color);
        painter.drawText(cell.adjusted(0, 10, 0, 0), Qt::AlignHCenter | Qt::AlignTop, name + u"  ·  "_s + size);
        if (!image.isNull() && !pair.slider)
            drawFramed(painter, frameIn(cell, image.size()), image, color);
        cell.translate(cell.width(), 0);
    }
    if (pair.slider)
        drawSlider(painter, row, pair);
    painter.setRenderHint(QPainter::Antialiasing);
    if (pair.canSlide())
        paintChip(painter, pair.switchButton(row), switchChip(pair));
    painter.restore();
}

} // namespace proofdeck
