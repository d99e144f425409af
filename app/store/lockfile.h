#pragma once

#include "app/system/lifetime.h"
#include "models/domain/result.h"

#include <QLockFile>

#include <memory>

namespace proofdeck {

using Lock = std::shared_ptr<QLockFile>;

/// Null while somebody else holds it, in this process or another. A lock whose process died is taken over.
[[nodiscard]] Result<Lock> tryLock(const QString &path);

/// Waits for as long as somebody else holds it.
Task<Lock> awaitLock(LifetimePtr lifetime, QString path);

} // namespace proofdeck
