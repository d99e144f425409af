#pragma once

#include "models/domain/topic.h"

namespace proofdeck {

/// Its branch is the default one, or has a name such as `develop` or `release/2`, and so outlives it.
[[nodiscard]] bool hasLastingBranch(const Topic::Pull &pull);

/// Whether `upper` is to be merged into the branch of `lower`. Nothing is stacked on a lasting branch.
[[nodiscard]] bool isStackedOn(const Topic &upper, const Topic &lower);

/// From the bottom up: those of `open` that `topic` lies on, itself, and all that lie on it, each before those on it.
/// Empty if it is alone.
[[nodiscard]] QList<Topic> stackOf(const Topic &topic, const QList<Topic> &open);

} // namespace proofdeck
