#pragma once

#include "models/domain/run.h"

namespace proofdeck {

struct FollowUpPrompts
{
    /// For an agent that continues its conversation.
    QString prompt;
    /// For one that cannot: the seed, what was said since, and then the same.
    QString promptWithoutMemory;
};

[[nodiscard]] FollowUpPrompts buildFollowUp(const Run &run, const QString &message);

} // namespace proofdeck
