#pragma once

#include <QStringList>

// The command line of `proofdeck`. Each function ends the program for `--help`, `--version` and wrong usage.

namespace proofdeck {

/// To be called before there is an application, so that those need no display.
void checkArguments(int argc, char **argv);

/// Once the application has taken out Qt's own options.
[[nodiscard]] QStringList targetArguments();

} // namespace proofdeck
