#pragma once

#include "models/domain/text.h"
#include "views/common/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

#include <functional>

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

/// Unlike `toPlainText`, keeps no-break spaces.
[[nodiscard]] QString typedText(const QPlainTextEdit &editor);
/// Sets the text, with the cursor at its end, unless it is there already. True if it was not.
bool showTypedText(QPlainTextEdit &editor, QString text);
[[nodiscard]] QList<QTextEdit::ExtraSelection> textMarks(const QPlainTextEdit &editor, const QList<TextRange> &ranges,
                                                         const QColor &ink, const QColor &fill);

/// An action whose keys work while the focus is within `scope`. Without `run`, the caller connects it.
QAction *addKeyAction(QWidget *scope, const QString &text, const QList<QKeySequence> &keys,
                      const std::function<void()> &run = {});
/// The same wherever the focus is in the window, for as long as `owner` shows.
QAction *addWindowKeyAction(QWidget *owner, const QString &text, const QList<QKeySequence> &keys,
                            const std::function<void()> &run);
[[nodiscard]] QAction *separatorAction(QObject *parent);

/// Other people's text for a tool tip, where Qt would guess at HTML.
[[nodiscard]] QString toolTipText(const QString &text);
/// Other people's text for a tab, button or menu, where `&` would mark a mnemonic.
[[nodiscard]] QString withoutMnemonic(QString text);

/// If the focus is within `widget`, hands it to the nearest ancestor that takes it, and not to a stranger.
void releaseFocus(QWidget *widget);

/// A menu that deletes itself on closing.
[[nodiscard]] QMenu *popupMenu(QWidget *owner);

/// Asks, without blocking, before something is destroyed. Return keeps it; `verb`'s button calls `proceed`.
void confirm(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
             const std::function<void()> &proceed);

/// The same before something goes out that cannot be called back. Return cancels.
void askFirst(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
              const std::function<void()> &proceed);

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
