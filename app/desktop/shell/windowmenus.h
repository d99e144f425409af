#pragma once

#include "views/widgets/pagecommands.h"

#include <QMenu>

namespace proofdeck {

class MainWindow;
class Workspace;

/// The menu bar: the window's own actions, and those of the page in front.
class WindowMenus
{
public:
    WindowMenus(MainWindow &window, Workspace &workspace);

    void showCommands(const PageCommands &commands);

private:
    QMenu *m_view = nullptr;
    QMenu *m_go = nullptr;
    QMenu *m_review = nullptr;
    PageCommands m_own;
};

} // namespace proofdeck
