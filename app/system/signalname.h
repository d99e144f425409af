#pragma once

#include <QString>

#include <optional>

namespace proofdeck {

/// “Segmentation fault”. Absent if no signal has that number.
[[nodiscard]] std::optional<QString> signalName(int number);

} // namespace proofdeck
