#pragma once

#include "app/automation/watch/station.h"
#include "models/rules/eventpayload.h"

namespace proofdeck {

/// Queues what one event calls for, and gives the ids of its jobs, also of those that were queued before. What the
/// forge shows as answered is left out, so nothing needs to be stored between two calls. Fails for a repository that
/// the settings do not list.
///
/// With `catchesUp`, the topic's other unanswered mentions of the last hour count too.
Task<QList<qint64>> queueEvent(Services services, WatchLogPtr log, ForgeEvent event, bool catchesUp);

} // namespace proofdeck
