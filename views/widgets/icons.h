#pragma once

#include "views/widgets/theme.h"

#include <QIcon>

namespace proofdeck {

/// An icon of `resources/icons` by its name, drawn sharp at any scale and in the theme that holds when it is drawn.
[[nodiscard]] QIcon icon(const QString &name, ThemeColor color = &Theme::muted);

/// Draws one, `size` wide, in the middle of `area`.
void paintIcon(QPainter &painter, const QRect &area, const QString &name, const QColor &color, int size = 16);

[[nodiscard]] QPixmap iconPixmap(const QString &name, const QColor &color, int size, qreal pixelRatio);

[[nodiscard]] QIcon applicationIcon();

} // namespace proofdeck
