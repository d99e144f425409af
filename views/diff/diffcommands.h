#pragma once

#include "views/widgets/pagecommands.h"

namespace proofdeck {

class DiffView;

/// The actions of a diff view. Their keys work while the focus is within `scope`. Also gives the view its context menu.
[[nodiscard]] PageCommands addDiffCommands(DiffView &view, QWidget &scope);

} // namespace proofdeck
