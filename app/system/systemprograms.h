#pragma once

#include "models/domain/result.h"

#include <QList>

namespace proofdeck {

/// What Proofdeck runs of the system's own. A package depends on them, but the portable archive cannot.
enum class SystemProgram { Git, Bubblewrap, Ctags };

/// Its path on our own `PATH`, or an error that says what is lost without it.
[[nodiscard]] Result<QString> locateSystemProgram(SystemProgram program);
[[nodiscard]] QList<Error> missingSystemPrograms();

} // namespace proofdeck
