#pragma once

#include "app/desktop/workspace.h"

namespace proofdeck {

void openPreferences(Workspace &workspace, QWidget *parent);

} // namespace proofdeck
