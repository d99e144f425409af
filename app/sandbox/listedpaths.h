#pragma once

#include "models/domain/result.h"
#include "models/domain/sandboxpolicy.h"

#include <QProcessEnvironment>

// The user's files that the settings let into a sandbox.

namespace proofdeck {

/// With the home folder in place of a leading `~`.
[[nodiscard]] QString expandedPath(const QString &listed);

/// Each certificate or key file that a variable names.
[[nodiscard]] QStringList filesNamedIn(const QProcessEnvironment &variables);

/// Fails if one of them does not exist.
Result<> requireListedPaths(const SandboxPolicy &policy);

} // namespace proofdeck
