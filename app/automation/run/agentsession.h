#pragma once

#include "app/automation/run/turnfolder.h"
#include "app/automation/tools/forgetools.h"

namespace proofdeck {

/// Starts the agent in the prepared folder, serves its tools, and gives its messages once it has ended. It gets
/// `promptWithoutMemory`, if there is one, in place of the plan's seed when it cannot continue its conversation.
Task<QStringList> runAgentSession(LiveRunPtr live, CheckedPlan checked, TurnFolder turnFolder, ToolContextPtr tools,
                                  QString promptWithoutMemory);

} // namespace proofdeck
