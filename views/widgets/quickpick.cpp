#include "views/widgets/quickpick.h"

#include "views/widgets/widgets.h"

#include <QKeyEvent>

namespace proofdeck {

void QuickPick::open(QWidget *owner, const QString &prompt, const QList<PickItem> &items,
                     const std::function<void(int)> &picked)
{
    auto *pick = new QuickPick(owner->window(), prompt, items);
    connect(pick->m_list, &PickList::picked, owner, [pick, picked](int item) {
        pick->dismiss();
        picked(item);
    });
}

QuickPick::QuickPick(QWidget *window, const QString &prompt, const QList<PickItem> &items)
    : QFrame(window)
    , m_noMatch(plainLabel(tr("Nothing matches."), "muted"))
    , m_formerFocus(window->focusWidget())
{
    makeFloating(this);
    m_field->setPlaceholderText(prompt);
    m_field->setAccessibleName(prompt);
    m_field->installEventFilter(this);
    m_list->setAccessibleName(prompt);
    m_list->setItems(items);
    m_noMatch->setContentsMargins(8, 4, 8, 4);
    QVBoxLayout *layout = column(this, {8, 8, 8, 8}, 6);
    layout->addWidget(m_field);
    layout->addWidget(m_list);
    layout->addWidget(m_noMatch);
    setFixedWidth(std::min(680, window->width() - 40));
    move((window->width() - width()) / 2, 76);
    connect(m_field, &QLineEdit::textChanged, this, &QuickPick::showMatches);
    show();
    showMatches();
    m_field->setFocus();
}

bool QuickPick::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason)
        dismiss();
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    if (key->key() == Qt::Key_Escape)
        dismiss();
    return key->key() == Qt::Key_Escape || key->key() == Qt::Key_Tab || m_list->handleKey(*key);
}

void QuickPick::showMatches()
{
    m_list->filter(m_field->text());
    m_list->setVisible(m_list->model()->rowCount() > 0);
    m_noMatch->setVisible(m_list->isHidden());
    layout()->activate();
    adjustSize();
}

void QuickPick::dismiss()
{
    m_field->removeEventFilter(this);
    if (m_formerFocus && window()->focusWidget() == m_field)
        m_formerFocus->setFocus();
    hide();
    deleteLater();
}

} // namespace proofdeck
