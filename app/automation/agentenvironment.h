#pragma once

#include "app/review/services.h"

#include <QProcessEnvironment>

namespace proofdeck {

/// Our own environment for an agent or a `prepare` command: without the variables that forge tools keep tokens in, or
/// any that holds a token of `services` or one of `tokens`, and set so that git never waits for a person.
[[nodiscard]] QProcessEnvironment agentEnvironment(const Services &services, QStringList tokens = {});

} // namespace proofdeck
