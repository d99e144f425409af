#pragma once

#include "views/widgets/banner.h"

#include <QTimer>

namespace proofdeck {

/// The answer to a key. It floats over the bottom of a page, so that nothing moves, and takes itself down.
class Toast : public Banner
{
    Q_OBJECT

public:
    explicit Toast(QWidget &page);

    void showBriefly(Tone tone, const QString &message, const QString &buttonText = {},
                     std::function<void()> onButton = {});

private:
    QTimer m_timer;
};

} // namespace proofdeck
