#include "views/widgets/avatar.h"

#include "views/widgets/theme.h"

#include <QPainter>
#include <QPixmapCache>

namespace proofdeck {

namespace {

QPixmap roundedAvatar(const QImage &image, int size, qreal pixelRatio)
{
    const QString key = u"avatar %1 %2 %3"_s.arg(image.cacheKey()).arg(size).arg(pixelRatio);
    QPixmap round;
    if (QPixmapCache::find(key, &round))
        return round;
    round = QPixmap(QSize(size, size) * pixelRatio);
    round.fill(Qt::transparent);
    QPainter painter(&round);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(image.scaled(round.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    painter.drawEllipse(round.rect());
    painter.end();
    round.setDevicePixelRatio(pixelRatio);
    QPixmapCache::insert(key, round);
    return round;
}

} // namespace

void paintAvatar(QPainter &painter, const QRect &area, const User &user, ImageCache &images)
{
    if (images.request(user.avatar) == ImageCache::State::Loaded) {
        painter.drawPixmap(
            area.topLeft(),
            roundedAvatar(images.image(user.avatar), area.width(), painter.device()->devicePixelRatio()));
        return;
    }
    QFont font = textFont(1, QFont::DemiBold);
    font.setPixelSize(area.height() / 2 + 1);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor::fromHsl(static_cast<int>(qHash(user.login.toLower(), 0) % 360), 110, 105));
    painter.drawEllipse(area);
    painter.setPen(Theme::current().onAccent);
    painter.setFont(font);
    painter.drawText(area, Qt::AlignCenter, user.login.left(1).toUpper());
    painter.restore();
}

Avatar::Avatar(ImageCache &images, int size) : m_images(images)
{
    setFixedSize(size, size);
    connect(&images, &ImageCache::changed, this, [this](const QUrl &url) {
        if (url == m_user.avatar)
            update();
    });
}

void Avatar::setUser(const User &user)
{
    m_user = user;
    update();
}

void Avatar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintAvatar(painter, rect(), m_user, m_images);
}

} // namespace proofdeck
