#pragma once

#include "models/domain/result.h"

#include <QLockFile>

#include <memory>

namespace proofdeck {

using Lock = std::shared_ptr<QLockFile>;

/// Null while somebody else holds it, in this process or another. A lock whose process died is taken over.
[[nodiscard]] Result<Lock> tryLock(const QString &path);

} // namespace proofdeck
