#pragma once

#include "app/cli/command.h"

// The options that choose a task, for the commands that make a seed.

namespace proofdeck {

/// The name of each kind of run, which is also its option.
[[nodiscard]] QStringList runKindOptionNames();
/// Those options, with `--agent` and `--instruction`.
[[nodiscard]] QList<QCommandLineOption> agentTaskOptions();
/// “--comment ID | --review | --triage”
[[nodiscard]] QString agentTaskUsage();
[[nodiscard]] AgentTask readAgentTask(const Arguments &arguments);

} // namespace proofdeck
