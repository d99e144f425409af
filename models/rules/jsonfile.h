#pragma once

#include "models/domain/result.h"

#include <QJsonObject>

namespace proofdeck {

/// Parses a file as a person saved it. The error is a clause, such as “it is not JSON at line 3 (…)”.
[[nodiscard]] Result<QJsonObject> parseJsonObject(const QByteArray &saved);

} // namespace proofdeck
