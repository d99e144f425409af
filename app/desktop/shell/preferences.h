#pragma once

#include "app/desktop/workspace.h"

namespace proofdeck {

/// With the `target` of a topic, it also offers a `prepare` command for that repository.
void openPreferences(Workspace &workspace, QWidget *parent, const QString &target);

} // namespace proofdeck
