#pragma once

#include "models/domain/topic.h"
#include "views/widgets/imagecache.h"

#include <QWidget>

namespace proofdeck {

/// A person's picture in a circle; until it is there, their initial on a colour of their own.
void paintAvatar(QPainter &painter, const QRect &area, const User &user, ImageCache &images);

class Avatar : public QWidget
{
public:
    Avatar(ImageCache &images, int size);

    void setUser(const User &user);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    ImageCache &m_images;
    User m_user;
};

} // namespace proofdeck
