#pragma once

#include <QAction>

namespace proofdeck {

/// The actions that a pane or a page puts into the window's menus.
struct PageCommands
{
    QList<QAction *> go;
    QList<QAction *> view;
    QList<QAction *> review;
    QList<QAction *> agent;
};

} // namespace proofdeck
