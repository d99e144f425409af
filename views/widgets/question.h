#pragma once

#include <QWidget>

#include <functional>

namespace proofdeck {

/// Asks, without blocking, before something is destroyed. Return keeps it; `verb`'s button calls `proceed`.
void confirm(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
             const std::function<void()> &proceed);

/// The same before something goes out that cannot be called back. Return cancels.
void askFirst(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
              const std::function<void()> &proceed);

/// Asks for one line, which starts as `text`. `detail` may be empty. Return takes it.
void askForLine(QWidget *parent, const QString &question, const QString &detail, const QString &text,
                const QString &verb, const std::function<void(const QString &)> &proceed);

} // namespace proofdeck
