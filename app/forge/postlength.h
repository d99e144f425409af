#pragma once

#include "models/domain/capabilities.h"
#include "models/domain/result.h"

namespace proofdeck {

/// Fails if the forge would refuse `body` for its length. `what` begins the message, and is “The text” unless given.
[[nodiscard]] Result<> checkPostLength(const Capabilities &capabilities, const QString &body, const QString &what = {});

} // namespace proofdeck
