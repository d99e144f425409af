#pragma once

#include <QStringList>

namespace proofdeck {

/// The same for equal `parts`, and for nothing else. It is stored, so its recipe never changes.
[[nodiscard]] QString fingerprintOf(const QStringList &parts);

} // namespace proofdeck
