#pragma once

#include "app/automation/run/turnfolder.h"

namespace proofdeck {

// The agent's edits outlast a Proofdeck that ends during the turn. They lie in the turn's folder until one of these
// makes them the unfinished changes of their run.

/// Before the agent starts: writes down what it takes to collect its edits later.
Result<> markTurnBegun(const TurnFolder &turnFolder, qint64 runId);
/// Once they have been collected.
void markTurnCollected(const TurnFolder &turnFolder);

/// For the folder of a turn that no program works on, and whose lock the caller holds.
Task<> recoverTurnIn(Services services, QString folder);
/// The same for the last turn of one run, which it reloads. It does nothing for a turn that ended in order.
Task<> recoverTurnOf(LiveRunPtr live);

} // namespace proofdeck
