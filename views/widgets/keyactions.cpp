#include "views/widgets/keyactions.h"

#include "models/domain/text.h"

#include <QMenu>

namespace proofdeck {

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

QAction *separatorAction(QObject *parent)
{
    auto *action = new QAction(parent);
    action->setSeparator(true);
    return action;
}

QAction *submenuAction(QWidget *owner, const QString &title, const QList<QAction *> &actions)
{
    auto *menu = new QMenu(title, owner);
    menu->addActions(actions);
    return menu->menuAction();
}

} // namespace proofdeck
