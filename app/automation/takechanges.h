#pragma once

#include "app/automation/workplace.h"

namespace proofdeck {

struct TurnResult
{
    QList<Proposal> proposals;
    QByteArray patch;
};

/// `proposals` with what the agent changed in `place` as a commit, in place of the changes that waited.
Task<TurnResult> takeChanges(LiveRunPtr live, Workplace place, QList<Proposal> proposals);

} // namespace proofdeck
