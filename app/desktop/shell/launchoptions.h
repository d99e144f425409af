#pragma once

#include <QStringList>

// The command line of `proofdeck`. Each function ends the program for `--help`, `--version` and wrong usage.

namespace proofdeck {

struct LaunchOptions
{
    QStringList targets;
    QString base;
    /// For the one target's next review, which is then printed.
    bool waits = false;
    bool json = false;
};

/// To be called before there is an application, so that those need no display.
void checkArguments(int argc, char **argv);

/// Once the application has taken out Qt's own options.
[[nodiscard]] LaunchOptions launchOptions();

} // namespace proofdeck
