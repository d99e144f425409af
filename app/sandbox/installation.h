#pragma once

#include "app/sandbox/mounts.h"

#include <QProcessEnvironment>

namespace proofdeck {

/// What it takes, beyond the system's folders, to start `command`: its program, the interpreter that this names, the
/// files among its arguments, the packages that they are installed with, and the version managers on `PATH`.
/// All is read-only, and never a whole home folder.
[[nodiscard]] QList<Mount> installationMounts(const QStringList &command, const QProcessEnvironment &environment);

} // namespace proofdeck
