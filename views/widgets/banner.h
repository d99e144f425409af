#pragma once

#include "views/widgets/widgets.h"

#include <QFrame>

namespace proofdeck {

/// A tinted strip with a message and perhaps a button. Hidden until it has something to say.
class Banner : public QFrame
{
    Q_OBJECT

public:
    enum class Tone { Info, Success, Warning, Danger };

    explicit Banner(bool dismissible = false);

    void showMessage(Tone tone, const QString &message, const QString &buttonText = {},
                     std::function<void()> onButton = {});
    /// Puts a widget under the message.
    void addDetail(QWidget *widget);
    /// Puts one between the message and the button.
    void addControl(QWidget *widget);

    [[nodiscard]] QString message() const { return isHidden() ? QString() : m_message->text(); }
    [[nodiscard]] Tone tone() const { return m_tone; }

signals:
    /// By the reader.
    void dismissed();

private:
    Tone m_tone = Tone::Info;
    IconLabel *m_icon = new IconLabel;
    QLabel *m_message = wrappingLabel();
    QPushButton *m_button = pushButton({});
    QHBoxLayout *m_controls = row(nullptr, {}, 2);
    QVBoxLayout *m_details = column(nullptr, {}, 6);
    std::function<void()> m_onButton;
};

} // namespace proofdeck
