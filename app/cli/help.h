#pragma once

#include "app/cli/command.h"

namespace proofdeck {

void printOverview(const QList<Command> &commands);
void printHelp(const Command &command);
/// The man page and the shell completions are made from this.
void printHelpAsJson(const QList<Command> &commands);

} // namespace proofdeck
