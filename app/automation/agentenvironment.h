#pragma once

#include <QProcessEnvironment>

namespace proofdeck {

/// Our own environment for an agent or a `prepare` command: without the variables that forge tools keep tokens in, or
/// any that holds one of `tokens`, and set so that git never waits for a person.
[[nodiscard]] QProcessEnvironment agentEnvironment(QStringList tokens);

} // namespace proofdeck
