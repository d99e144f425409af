#pragma once

#include "app/automation/watch/watchcontext.h"
#include "models/rules/eventpayload.h"

namespace proofdeck {

/// Queues what one event calls for, and gives the ids of its jobs, also of those that were queued before. What the
/// forge shows as answered is left out, so nothing needs to be stored between two calls. Fails for a repository that
/// the settings do not list.
///
/// With `catchesUp`, the topic's other unanswered mentions of the last hour count too.
Task<QList<qint64>> queueEvent(Services services, WatchLogPtr log, ForgeEvent event, bool catchesUp);

/// Leaves a sign on the forge for each of these jobs that ended without a post, so that no later event runs it again:
/// a notice for a result that needs approval, and a `+1` reaction for silence.
Task<> markUnansweredJobs(Services services, QList<qint64> ids);

} // namespace proofdeck
