#pragma once

#include "app/automation/run/runplan.h"
#include "app/automation/run/takechanges.h"
#include "app/automation/tools/forgetools.h"

namespace proofdeck {

/// The proposals of `result` with what the agent's `messages` add: its replies, and the subject of its commit. `before`
/// is the run as the turn found it. Fails for a turn that gave nothing at all.
[[nodiscard]] Result<QList<Proposal>> proposeFromAnswer(const Run &before, const RunPlan &plan,
                                                        const TurnResult &result, const ToolContext &tools,
                                                        const QStringList &messages);

} // namespace proofdeck
