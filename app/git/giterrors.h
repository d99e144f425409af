#pragma once

#include "models/domain/result.h"

namespace proofdeck {

/// Quotes what git printed. Trouble with the connection is first named in the words that our own requests use.
[[nodiscard]] std::unexpected<Error> gitFailure(const QString &verb, const QString &printed);
[[nodiscard]] Error webPageForGit();

} // namespace proofdeck
