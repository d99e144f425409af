#pragma once

#include "app/desktop/shell/launchoptions.h"
#include "app/review/services.h"

namespace proofdeck {

/// All of `proofdeck TARGET --wait`, whose exit status it gives. The review happens in the window that runs, or in one
/// that it starts with `qtArguments`. That window outlives it, so that the next round is quick and keeps its place.
[[nodiscard]] int waitForReview(const Services &services, const LaunchOptions &options, const QStringList &qtArguments);

} // namespace proofdeck
