#include "views/widgets/toast.h"

namespace proofdeck {

Toast::Toast(QWidget &page) : Banner(true)
{
    setParent(&page);
    makeFloating(this);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &QWidget::hide);
}

void Toast::showBriefly(Tone tone, const QString &message, const QString &buttonText, std::function<void()> onButton)
{
    showMessage(tone, message, buttonText, std::move(onButton));
    const QSize room = parentWidget()->size();
    const int width =
        std::min({fontMetrics().horizontalAdvance(message + buttonText) + (buttonText.isEmpty() ? 100 : 150), 760,
                  room.width() - 40});
    const int height = heightForWidth(width);
    setGeometry((room.width() - width) / 2, room.height() - height - 24, width, height);
    raise();
    m_timer.start(std::chrono::seconds(tone == Tone::Warning || !buttonText.isEmpty() ? 10 : 4));
}

} // namespace proofdeck
