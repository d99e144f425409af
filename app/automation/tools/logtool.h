#pragma once

#include "app/automation/tools/forgetools.h"

namespace proofdeck {

/// `get_run_logs`
Task<QString> readRunLog(ToolContextPtr context, QJsonObject arguments);

} // namespace proofdeck
