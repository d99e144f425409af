#include "views/shell/keysdialog.h"

#include "views/widgets/widgets.h"

namespace proofdeck {

namespace {

struct KeyGroup
{
    QString title;
    QList<std::pair<QString, QKeySequence>> keys;
};

/// The menu's own keys, and then those of each submenu. Many of those work only in one place, which their title names.
QList<KeyGroup> keysOf(const QAction &menu)
{
    QList<KeyGroup> groups{{menu.iconText(), {}}};
    for (const QAction *action : menu.menu()->actions()) {
        if (action->menu())
            groups += keysOf(*action);
        else if (!action->shortcut().isEmpty())
            groups.first().keys.append({action->iconText(), action->shortcut()});
    }
    return groups;
}

/// A group that is too long for a column goes on in the next.
void addKeyGroups(QHBoxLayout &columns, const QList<KeyGroup> &groups)
{
    constexpr qsizetype columnCount = 3;
    qsizetype rows = 0;
    for (const KeyGroup &group : groups)
        rows += group.keys.size() + 2;
    const qsizetype rowsPerColumn = rows / columnCount + 4;
    QVBoxLayout *stack = nullptr;
    const auto makeRoom = [&](qsizetype needed) {
        if (stack && stack->count() + needed <= rowsPerColumn)
            return;
        columns.addLayout(stack = column(nullptr, {}, 5));
        stack->setAlignment(Qt::AlignTop);
    };
    for (const KeyGroup &group : groups) {
        makeRoom(4);
        if (!stack->isEmpty())
            stack->addSpacing(14);
        QLabel *heading = plainLabel(group.title);
        heading->setFont(textFont(1, QFont::DemiBold));
        stack->addWidget(heading);
        for (const auto &[name, key] : group.keys) {
            makeRoom(1);
            QHBoxLayout *line = row(nullptr, {}, 12);
            line->addWidget(plainLabel(name, "muted"), 1);
            line->addWidget(keyLabel(key));
            stack->addLayout(line);
        }
    }
}

} // namespace

KeysDialog::KeysDialog(const QMenuBar &menus, QWidget *parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Keys"));
    QList<KeyGroup> groups;
    for (const QAction *menu : menus.actions())
        groups.append(keysOf(*menu));
    groups.append({tr("Writing"),
                   {{tr("Add or Send"), Qt::CTRL | Qt::Key_Return},
                    {tr("Leave, Keeping the Text"), Qt::Key_Escape},
                    {tr("Preview"), Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                    {tr("Fold a Thread, or Edit a Draft"), Qt::Key_Return},
                    {tr("Move to a Thread's Buttons"), Qt::Key_Tab}}});
    groups.append(
        {tr("Searching"), {{tr("Match Case"), Qt::ALT | Qt::Key_C}, {tr("Regular Expression"), Qt::ALT | Qt::Key_X}}});
    groups.append({tr("In the Code Pane"),
                   {{tr("Show the Base"), Qt::ALT | Qt::Key_1},
                    {tr("Show the Head"), Qt::ALT | Qt::Key_2},
                    {tr("Fill the Page"), Qt::Key_Z},
                    {tr("Close"), Qt::Key_Escape}}});
    groups.append({tr("The Agent's Prompt (Seed)"),
                   {{tr("Edit"), Qt::CTRL | Qt::Key_E},
                    {tr("Enlarge"), Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                    {tr("Copy"), Qt::CTRL | Qt::SHIFT | Qt::Key_C},
                    {tr("Ask the Repository's Bot"), Qt::ALT | Qt::Key_B}}});
    groups.removeIf([](const KeyGroup &group) { return group.keys.isEmpty(); });

    auto *content = new QWidget;
    addKeyGroups(*row(content, {24, 20, 24, 20}, 30), groups);
    QWidget *list = scrolling(content);
    column(this)->addWidget(list);
    list->setAccessibleName(windowTitle());
    list->setFocusPolicy(Qt::StrongFocus);
    list->setFocus();
    resize((content->sizeHint() + QSize(20, 0)).boundedTo(parent->window()->size() - QSize(20, 40)));
}

} // namespace proofdeck
