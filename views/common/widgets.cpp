#include "views/common/widgets.h"

#include "models/domain/text.h"
#include "views/common/icons.h"

#include <QApplication>
#include <QDialog>
#include <QGraphicsDropShadowEffect>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>
#include <QStyle>

namespace proofdeck {

namespace {

template<typename Layout>
Layout *boxLayout(QWidget *parent, QMargins margins, int spacing)
{
    auto *layout = new Layout(parent);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

void openQuestion(QWidget *parent, const QString &question, const QString &detail, QPushButton *cancel,
                  QPushButton *accept, const std::function<void()> &proceed)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(question);
    dialog->setMinimumWidth(440);
    cancel->setDefault(true);
    accept->setAutoDefault(true);

    QHBoxLayout *buttons = row(nullptr, {0, 10, 0, 0}, 8);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(accept);
    QVBoxLayout *layout = column(dialog, {20, 18, 20, 16}, 8);
    layout->addWidget(headingLabel(question));
    layout->addWidget(wrappingLabel(detail));
    layout->addLayout(buttons);

    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, proceed);
    cancel->setFocus();
    dialog->open();
}

} // namespace

void setLook(QWidget *widget, const char *look)
{
    const QString name = QString::fromLatin1(look);
    if (widget->property("look").toString() == name)
        return;
    widget->setProperty("look", name);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

QLabel *plainLabel(const QString &text, const char *look)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(label, look);
    return label;
}

QLabel *wrappingLabel(const QString &text, const char *look)
{
    QLabel *label = plainLabel(text, look);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // One long word must not set the window's least width.
    label->setMinimumWidth(40);
    return label;
}

QLabel *headingLabel(const QString &text)
{
    QLabel *label = plainLabel(text);
    label->setFont(textFont(1.15, QFont::DemiBold));
    return label;
}

QLabel *keyLabel(const QKeySequence &key)
{
    const QString name = key.toString(QKeySequence::NativeText);
    QLabel *label = plainLabel(name.size() == 1 ? name.toLower() : name, "key");
    label->setFont(textFont(0.85));
    label->setIndent(0);
    return label;
}

QPushButton *pushButton(const QString &text, const char *look)
{
    auto *button = new QPushButton(text);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    setLook(button, look);
    return button;
}

QToolButton *iconButton(const QString &iconName, const QString &name)
{
    auto *button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setIconSize({16, 16});
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

void makeSearchField(QLineEdit *field, const QString &name)
{
    field->setPlaceholderText(name);
    field->setAccessibleName(name);
    field->addAction(icon(u"search"_s, &Theme::faint), QLineEdit::LeadingPosition);
    field->findChild<QToolButton *>()->setAccessibleName(name);
}

QToolButton *actionButton(QAction *action, const char *look)
{
    auto *button = new QToolButton;
    button->setDefaultAction(action);
    button->setIconSize({16, 16});
    setLook(button, look);
    return button;
}

QVBoxLayout *column(QWidget *parent, QMargins margins, int spacing)
{
    return boxLayout<QVBoxLayout>(parent, margins, spacing);
}

QHBoxLayout *row(QWidget *parent, QMargins margins, int spacing)
{
    return boxLayout<QHBoxLayout>(parent, margins, spacing);
}

QWidget *scrolling(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QString typedText(const QPlainTextEdit &editor)
{
    return editor.document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, u'\n')
        .replace(QChar::LineSeparator, u'\n');
}

bool showTypedText(QPlainTextEdit &editor, QString text)
{
    if (text.replace("\r\n"_L1, "\n"_L1) == typedText(editor))
        return false;
    editor.setPlainText(text);
    editor.moveCursor(QTextCursor::End);
    return true;
}

QList<QTextEdit::ExtraSelection> textMarks(const QPlainTextEdit &editor, const QList<TextRange> &ranges,
                                           const QColor &ink, const QColor &fill)
{
    QList<QTextEdit::ExtraSelection> marks;
    const int end = editor.document()->characterCount() - 1;
    for (const TextRange &range : ranges) {
        QTextEdit::ExtraSelection mark{QTextCursor(editor.document()), {}};
        mark.cursor.setPosition(std::clamp(range.offset, 0, end));
        mark.cursor.setPosition(std::clamp(range.offset + range.length, 0, end), QTextCursor::KeepAnchor);
        mark.format.setForeground(ink);
        mark.format.setBackground(fill);
        marks.append(mark);
    }
    return marks;
}

QAction *addKeyAction(QWidget *scope, const QString &text, const QList<QKeySequence> &keys,
                      const std::function<void()> &run)
{
    auto *action = new QAction(text, scope);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setIconVisibleInMenu(false);
    action->setShortcutVisibleInContextMenu(true);
    if (!keys.isEmpty())
        action->setToolTip(u"%1 (%2)"_s.arg(action->toolTip(), keys.first().toString(QKeySequence::NativeText)));
    if (run)
        QObject::connect(action, &QAction::triggered, scope, run);
    scope->addAction(action);
    return action;
}

QAction *addWindowKeyAction(QWidget *owner, const QString &text, const QList<QKeySequence> &keys,
                            const std::function<void()> &run)
{
    QAction *action = addKeyAction(owner, text, keys, run);
    action->setShortcutContext(Qt::WindowShortcut);
    return action;
}

void makeFloating(QWidget *frame)
{
    setLook(frame, "floating");
    auto *shadow = new QGraphicsDropShadowEffect(frame);
    shadow->setBlurRadius(28);
    shadow->setOffset(0, 6);
    shadow->setColor(QColor(0, 0, 0, Theme::current().isDark ? 200 : 70));
    frame->setGraphicsEffect(shadow);
}

bool followZoom(QWidget *widget)
{
    const QFont wanted = zoomed(textFont());
    if (qFuzzyCompare(widget->font().pointSizeF(), wanted.pointSizeF()))
        return false;
    widget->setFont(wanted);
    return true;
}

QAction *separatorAction(QObject *parent)
{
    auto *action = new QAction(parent);
    action->setSeparator(true);
    return action;
}

QString toolTipText(const QString &text)
{
    return text.isEmpty() ? text : u"<p style=\"white-space:pre\">%1</p>"_s.arg(text.left(2000).toHtmlEscaped());
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', "&&"_L1).simplified();
}

void releaseFocus(QWidget *widget)
{
    const QWidget *focused = widget->window()->focusWidget();
    if (focused != widget && !widget->isAncestorOf(focused))
        return;
    QWidget *heir = widget->parentWidget();
    while (heir && (heir->focusPolicy() & Qt::TabFocus) == 0)
        heir = heir->parentWidget();
    if (heir)
        heir->setFocus();
}

QMenu *popupMenu(QWidget *owner)
{
    auto *menu = new QMenu(owner);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void confirm(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
             const std::function<void()> &proceed)
{
    openQuestion(parent, question, detail, pushButton(Tr::tr("&Keep it")), pushButton(verb, "destructive"), proceed);
}

void askFirst(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
              const std::function<void()> &proceed)
{
    openQuestion(parent, question, detail, pushButton(Tr::tr("Cancel")), pushButton(verb, "primary"), proceed);
}

ElidedLabel::ElidedLabel(Qt::TextElideMode mode, const char *look) : m_mode(mode)
{
    setTextFormat(Qt::PlainText);
    setLook(this, look);
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const QRect area = contentsRect();
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), m_mode, area.width() + 1));
}

IconLabel::IconLabel(int size)
{
    setFixedSize(size, size);
}

void IconLabel::setIcon(const QString &name, ThemeColor color)
{
    m_name = name;
    m_color = color;
    update();
}

void IconLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (!m_name.isEmpty())
        paintIcon(painter, rect(), m_name, Theme::current().*m_color, width());
}

} // namespace proofdeck
