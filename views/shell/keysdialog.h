#pragma once

#include <QDialog>
#include <QMenuBar>

namespace proofdeck {

/// Lists the keys that the menus hold now, so it cannot fall out of step with them.
class KeysDialog : public QDialog
{
    Q_OBJECT

public:
    KeysDialog(const QMenuBar &menus, QWidget *parent);
};

} // namespace proofdeck
