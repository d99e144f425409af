#include "views/widgets/widgets.h"

#include "models/domain/text.h"
#include "views/widgets/icons.h"

#include <QApplication>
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
