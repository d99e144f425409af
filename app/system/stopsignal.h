#pragma once

#include <QObject>

#include <functional>

namespace proofdeck {

/// While `receiver` lives, the first SIGINT, SIGTERM or SIGHUP calls `stop` from the event loop, and ends a wait for
/// input. A second one ends the program.
void onStopSignal(QObject *receiver, const std::function<void()> &stop);

} // namespace proofdeck
