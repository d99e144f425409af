#include "app/desktop/shell/windowmenus.h"

#include "app/desktop/workspace.h"
#include "views/shell/keysdialog.h"
#include "views/widgets/keyactions.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>

namespace proofdeck {

namespace {

/// Qt goes on firing the shortcuts of the focused widget behind an open menu, so that `e` would never reach “Edit”.
class OpenMenusGetKeys : public QObject
{
public:
    explicit OpenMenusGetKeys(QObject *parent) : QObject(parent) { qApp->installEventFilter(this); }

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() != QEvent::ShortcutOverride || !qobject_cast<QMenu *>(QApplication::activePopupWidget()))
            return false;
        event->accept();
        return true;
    }
};

QAction *themeMenuAction(QWidget &window, Workspace &workspace)
{
    auto *menu = new QMenu(Tr::tr("&Theme"), &window);
    auto *modes = new QActionGroup(menu);
    for (const auto &[mode, name] : {std::pair{Appearance::Mode::System, Tr::tr("Follow the &Desktop")},
                                     {Appearance::Mode::Light, Tr::tr("&Light")},
                                     {Appearance::Mode::Dark, Tr::tr("Dar&k")}}) {
        QAction *action = menu->addAction(name, menu, [&workspace, mode] { workspace.setThemeMode(mode); });
        action->setCheckable(true);
        action->setActionGroup(modes);
        QObject::connect(menu, &QMenu::aboutToShow, action,
                         [&workspace, action, mode] { action->setChecked(mode == workspace.themeMode()); });
    }
    return menu->menuAction();
}

} // namespace

WindowMenus::WindowMenus(QMainWindow &window, Workspace &workspace)
{
    const auto add = [&](const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run) {
        return addWindowKeyAction(&window, text, keys, run);
    };
    new OpenMenusGetKeys(&window);
    QMenuBar *bar = window.menuBar();
    bar->addMenu(Tr::tr("&File"))
        ->addActions({
            add(Tr::tr("Inbox or &Link…"), {Qt::CTRL | Qt::Key_L, Qt::CTRL | Qt::Key_T},
                [this] { emit linkRequested(); }),
            add(Tr::tr("Open &Folder…"), {Qt::CTRL | Qt::Key_K}, [this] { emit folderRequested(); }),
            add(Tr::tr("&Open Patch…"), {QKeySequence::Open}, [this] { emit patchRequested(); }),
            add(Tr::tr("&Sign In…"), {}, [this] { emit signInRequested(); }),
            add(Tr::tr("&Preferences…"), {Qt::CTRL | Qt::Key_Comma}, [this] { emit preferencesRequested(); }),
            separatorAction(&window),
            add(Tr::tr("&Close Tab"), {Qt::CTRL | Qt::Key_W}, [this] { emit closeTabRequested(); }),
            add(Tr::tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [&window] { window.close(); }),
        });
    m_view = bar->addMenu(Tr::tr("&View"));
    m_go = bar->addMenu(Tr::tr("&Go"));
    m_review = bar->addMenu(Tr::tr("&Review"));
    m_agent = bar->addMenu(Tr::tr("Age&nt"));
    bar->addMenu(Tr::tr("&Help"))->addAction(add(Tr::tr("&Keys"), {Qt::Key_Question, Qt::Key_F1}, [&window, bar] {
        (new KeysDialog(*bar, &window))->open();
    }));

    m_own.view = {
        separatorAction(&window),
        add(Tr::tr("Larger Text"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
            [&] { workspace.setZoom(Appearance::zoom() + 1); }),
        add(Tr::tr("Smaller Text"), {Qt::CTRL | Qt::Key_Minus}, [&] { workspace.setZoom(Appearance::zoom() - 1); }),
        add(Tr::tr("Normal Text Size"), {Qt::CTRL | Qt::Key_0}, [&] { workspace.setZoom(0); }),
        themeMenuAction(window, workspace),
    };
    m_own.go = {
        separatorAction(&window),
        add(Tr::tr("Go to File…"), {Qt::CTRL | Qt::Key_P}, [this] { emit fileRequested(); }),
        add(Tr::tr("Next Tab"), {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown},
            [this] { emit tabStepRequested(1); }),
        add(Tr::tr("Previous Tab"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp},
            [this] { emit tabStepRequested(-1); }),
    };
    m_own.agent = {
        separatorAction(&window),
        add(Tr::tr("The Agent's Queue"), {Qt::CTRL | Qt::SHIFT | Qt::Key_J}, [this] { emit queueRequested(); }),
    };
}

void WindowMenus::showCommands(const PageCommands &commands)
{
    for (const auto &[menu, actions] : {std::pair{m_view, commands.view + m_own.view},
                                        {m_go, commands.go + m_own.go},
                                        {m_review, commands.review},
                                        {m_agent, commands.agent + m_own.agent}}) {
        menu->clear();
        menu->addActions(actions);
        menu->menuAction()->setEnabled(!actions.isEmpty());
    }
}

} // namespace proofdeck
