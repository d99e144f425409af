#include "views/review/keysdialog.h"

#include "views/common/widgets.h"

namespace proofdeck {

namespace {

struct KeyGroup
{
    QString title;
    QList<std::pair<QString, QKeySequence>> keys;
};

void addKeyGroup(QVBoxLayout &layout, const KeyGroup &group)
{
    QLabel *heading = plainLabel(group.title);
    heading->setFont(textFont(1, QFont::DemiBold));
    layout.addWidget(heading);
    for (const auto &[name, key] : group.keys) {
        QHBoxLayout *line = row(nullptr, {}, 20);
        line->addWidget(plainLabel(name, "muted"), 1);
        line->addWidget(keyLabel(key));
        layout.addLayout(line);
    }
    layout.addSpacing(14);
}

} // namespace

KeysDialog::KeysDialog(const QMenuBar &menus, QWidget *parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Keys"));
    QList<KeyGroup> groups;
    for (const QAction *menu : menus.actions()) {
        groups.append({menu->iconText(), {}});
        for (const QAction *action : menu->menu()->actions()) {
            if (!action->shortcut().isEmpty())
                groups.last().keys.append({action->iconText(), action->shortcut()});
        }
    }
    groups.append({tr("Writing"),
                   {{tr("Add or Send"), Qt::CTRL | Qt::Key_Return},
                    {tr("Leave, Keeping the Text"), Qt::Key_Escape},
                    {tr("Preview"), Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                    {tr("Fold Thread, Edit Draft"), Qt::Key_Return},
                    {tr("Enter a Thread's Controls"), Qt::Key_Tab}}});
    groups.removeIf([](const KeyGroup &group) { return group.keys.isEmpty(); });

    QHBoxLayout *layout = row(this, {24, 20, 24, 10}, 36);
    std::array<QVBoxLayout *, 3> columns{};
    for (QVBoxLayout *&stack : columns)
        layout->addLayout(stack = column(nullptr, {}, 5));
    for (const KeyGroup &group : std::as_const(groups))
        addKeyGroup(**std::ranges::min_element(columns, {}, &QVBoxLayout::count), group);
    for (QVBoxLayout *stack : columns)
        stack->addStretch();
}

} // namespace proofdeck
