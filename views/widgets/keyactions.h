#pragma once

#include <QAction>
#include <QWidget>

#include <functional>

namespace proofdeck {

/// An action whose keys work while the focus is within `scope`. Without `run`, the caller connects it.
QAction *addKeyAction(QWidget *scope, const QString &text, const QList<QKeySequence> &keys,
                      const std::function<void()> &run = {});
/// The same wherever the focus is in the window, for as long as `owner` shows.
QAction *addWindowKeyAction(QWidget *owner, const QString &text, const QList<QKeySequence> &keys,
                            const std::function<void()> &run);
[[nodiscard]] QAction *separatorAction(QObject *parent);
[[nodiscard]] QAction *submenuAction(QWidget *owner, const QString &title, const QList<QAction *> &actions);

} // namespace proofdeck
