#include "views/widgets/banner.h"

#include "models/domain/text.h"

namespace proofdeck {

Banner::Banner(bool dismissible)
{
    QHBoxLayout *headline = row(nullptr, {}, 8);
    headline->addWidget(m_icon);
    headline->addWidget(m_message, 1);
    headline->addLayout(m_controls);
    headline->addWidget(m_button);
    if (dismissible) {
        QToolButton *dismiss = iconButton(u"cross"_s, tr("Dismiss"));
        headline->addWidget(dismiss);
        connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
        connect(dismiss, &QToolButton::clicked, this, &Banner::dismissed);
    }
    QVBoxLayout *layout = column(this, {10, 5, 8, 5}, 6);
    layout->addLayout(headline);
    m_details->setContentsMargins(24, 0, 0, 0);
    layout->addLayout(m_details);
    // The handler may show another message, and so replace itself.
    connect(m_button, &QPushButton::clicked, this, [this] { std::invoke(std::function<void()>(m_onButton)); });
    hide();
}

void Banner::showMessage(Tone tone, const QString &message, const QString &buttonText, std::function<void()> onButton)
{
    struct Style
    {
        const char *look;
        QLatin1StringView icon;
        ThemeColor color;
    };
    static constexpr std::array styles{
        Style{"info", "info"_L1, &Theme::link}, Style{"success", "check"_L1, &Theme::success},
        Style{"warning", "warning"_L1, &Theme::warning}, Style{"danger", "warning"_L1, &Theme::danger}};
    const Style &style = styles[static_cast<size_t>(tone)];

    m_tone = tone;
    setLook(this, style.look);
    m_icon->setIcon(style.icon, style.color);
    m_message->setText(message);
    m_button->setText(buttonText);
    m_button->setVisible(!buttonText.isEmpty());
    m_onButton = std::move(onButton);
    show();
}

void Banner::addControl(QWidget *widget)
{
    m_controls->addWidget(widget);
}

void Banner::addDetail(QWidget *widget)
{
    m_details->addWidget(widget);
}

} // namespace proofdeck
