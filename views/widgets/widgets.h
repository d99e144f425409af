#pragma once

#include "models/domain/text.h"
#include "views/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

// Stock widgets, set up the way that all our views want them.

namespace proofdeck {

/// Chooses a widget's rule in `resources/themes/widgets.qss`.
void setLook(QWidget *widget, const char *look);

/// For a frame that lies over the window's content.
void makeFloating(QWidget *frame);

/// Gives it the `zoomed` text font. True if it had another.
bool followZoom(QWidget *widget);

/// Never reads its text as HTML.
[[nodiscard]] QLabel *plainLabel(const QString &text = {}, const char *look = nullptr);
[[nodiscard]] QLabel *wrappingLabel(const QString &text = {}, const char *look = nullptr);
[[nodiscard]] QLabel *headingLabel(const QString &text);
/// A key as it is typed: `j`, `Shift+J`.
[[nodiscard]] QLabel *keyLabel(const QKeySequence &key);
[[nodiscard]] QPushButton *pushButton(const QString &text, const char *look = nullptr);
/// `name` is its tool tip, and what a screen reader says.
[[nodiscard]] QToolButton *iconButton(const QString &iconName, const QString &name);
[[nodiscard]] QToolButton *actionButton(QAction *action, const char *look = nullptr);
/// Gives it a magnifier, and `name` as its placeholder.
void makeSearchField(QLineEdit *field, const QString &name);

[[nodiscard]] QVBoxLayout *column(QWidget *parent, QMargins margins = {}, int spacing = 0);
[[nodiscard]] QHBoxLayout *row(QWidget *parent, QMargins margins = {}, int spacing = 0);

/// Scrolls `content` up and down only, without a frame.
[[nodiscard]] QWidget *scrolling(QWidget *content);

/// Other people's text for a tool tip, where Qt would guess at HTML.
[[nodiscard]] QString toolTipText(const QString &text);
/// Other people's text for a tab, button or menu, where `&` would mark a mnemonic.
[[nodiscard]] QString withoutMnemonic(QString text);

/// If the focus is within `widget`, hands it to the nearest ancestor that takes it, and not to a stranger.
void releaseFocus(QWidget *widget);

/// A menu that deletes itself on closing.
[[nodiscard]] QMenu *popupMenu(QWidget *owner);

/// One line of plain text, shortened to fit.
class ElidedLabel : public QLabel
{
public:
    explicit ElidedLabel(Qt::TextElideMode mode = Qt::ElideRight, const char *look = nullptr);

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Qt::TextElideMode m_mode;
};

/// An icon that follows the theme.
class IconLabel : public QWidget
{
public:
    explicit IconLabel(int size = 16);

    void setIcon(const QString &name, ThemeColor color = &Theme::muted);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QString m_name;
    ThemeColor m_color = &Theme::muted;
};

} // namespace proofdeck
