#pragma once

#include "views/widgets/pagecommands.h"

#include <QMainWindow>
#include <QMenu>

namespace proofdeck {

class Workspace;

/// The menu bar: the window's own actions, and those of the page in front.
class WindowMenus : public QObject
{
    Q_OBJECT

public:
    WindowMenus(QMainWindow &window, Workspace &workspace);

    void showCommands(const PageCommands &commands);

signals:
    void linkRequested();
    void folderRequested();
    void patchRequested();
    void signInRequested();
    void preferencesRequested();
    void queueRequested();
    void fileRequested();
    void closeTabRequested();
    void tabStepRequested(int direction);

private:
    QMenu *m_view = nullptr;
    QMenu *m_go = nullptr;
    QMenu *m_review = nullptr;
    QMenu *m_agent = nullptr;
    PageCommands m_own;
};

} // namespace proofdeck
