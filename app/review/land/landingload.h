#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "models/domain/landing.h"

namespace proofdeck {

/// For a pull request. `stack` spares the request for it.
Task<Landing> loadLanding(Services services, ForgePtr forge, Topic topic, std::optional<QList<Topic>> stack = {});

/// The pull request with the commit that its base branch has right now.
Task<Topic> withCurrentBase(ForgePtr forge, Topic topic);

} // namespace proofdeck
