#pragma once

#include "app/sandbox/mounts.h"
#include "app/system/lifetime.h"
#include "models/domain/sandboxpolicy.h"

#include <QMap>

namespace proofdeck {

/// The program and its options for a sandbox of those mounts. The first word is empty if it is not installed.
[[nodiscard]] QStringList bubblewrapCommand(const QList<Mount> &mounts);

/// By name, the files of `/etc` that say who and where a program inside is. The system's own would name every user,
/// and every host that the machine knows.
[[nodiscard]] QMap<QString, QString> identityFiles();

/// Fails as `NoSandbox`, with the cause and the remedy, unless one can be made here or `policy` wants none.
Task<> requireSandbox(LifetimePtr lifetime, SandboxPolicy policy);

} // namespace proofdeck
