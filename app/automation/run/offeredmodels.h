#pragma once

#include "app/review/services.h"

namespace proofdeck {

/// The models that the agent of that name offered when it last ran. Empty before that.
[[nodiscard]] QStringList offeredModels(const Services &services, const QString &agent);
/// An empty list changes nothing, since a turn can end before the agent says.
void noteOfferedModels(const Services &services, const QString &agent, const QStringList &models);

} // namespace proofdeck
