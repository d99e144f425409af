#pragma once

#include "app/automation/run/liverun.h"

// A run, for a terminal.

namespace proofdeck {

/// Reports its steps and tool calls on standard error as they happen, while `receiver` lives.
void reportProgress(const LiveRunPtr &live, QObject *receiver, bool json);

/// “12  acme/parser#7  Answer to maya  omp  Finished”
[[nodiscard]] QString runLine(const Run &run);
/// Every proposal with its text, and the patch.
[[nodiscard]] QString proposalsText(const Run &run);
/// Each of these is empty if there is nothing to say.
[[nodiscard]] QString usageLine(const Run &run);
[[nodiscard]] QString unfinishedText(const Run &run);
/// With the commands that would allow them.
[[nodiscard]] QString refusalsText(const Run &run);
[[nodiscard]] QString transcriptText(const Transcript &transcript);

} // namespace proofdeck
