#include "views/widgets/icons.h"

#include "models/domain/text.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace proofdeck {

namespace {

class ThemedIconEngine : public QIconEngine
{
public:
    ThemedIconEngine(QString name, ThemeColor color) : m_name(std::move(name)), m_color(color) {}

    QIconEngine *clone() const override { return new ThemedIconEngine(m_name, m_color); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        paintIcon(*painter, rect, m_name, colorFor(mode), std::min(rect.width(), rect.height()));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        return iconPixmap(m_name, colorFor(mode), std::min(size.width(), size.height()), 1);
    }

private:
    QColor colorFor(QIcon::Mode mode) const
    {
        return Theme::current().*(mode == QIcon::Disabled ? &Theme::faint : m_color);
    }

    QString m_name;
    ThemeColor m_color;
};

} // namespace

QIcon icon(const QString &name, ThemeColor color)
{
    return QIcon(new ThemedIconEngine(name, color));
}

void paintIcon(QPainter &painter, const QRect &area, const QString &name, const QColor &color, int size)
{
    painter.drawPixmap(area.x() + (area.width() - size) / 2, area.y() + (area.height() - size) / 2,
                       iconPixmap(name, color, size, painter.device()->devicePixelRatio()));
}

QPixmap iconPixmap(const QString &name, const QColor &color, int size, qreal pixelRatio)
{
    const QString key = u"icon %1 %2 %3 %4"_s.arg(name, color.name()).arg(size).arg(pixelRatio);
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap) || size <= 0)
        return pixmap;
    QFile file(u":/icons/%1.svg"_s.arg(name));
    if (!file.open(QIODevice::ReadOnly))
        qWarning() << "There is no icon" << name;
    pixmap = QPixmap(QSize(size, size) * pixelRatio);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(file.readAll().replace("currentColor", color.name().toLatin1())).render(&painter);
    painter.end();
    pixmap.setDevicePixelRatio(pixelRatio);
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

QIcon applicationIcon()
{
    return iconPixmap(u"proofdeck"_s, Qt::black, 128, 1);
}

} // namespace proofdeck
