#pragma once

#include "app/forge/gitea/giteapaging.h"

/// A topic's whole timeline, whether or not the server pages it unasked.
namespace proofdeck::gitea {

/// Asks for one row and for no page. A server that answers with more has ignored that, and given them all, as Gitea
/// 1.25 does. Any other answer may be a first page.
Task<QList<QJsonObject>> probeTimeline(const RestApi &api, const TopicRef &ref);
/// `probed` if that is whole, and otherwise the timeline page by page. `reviews` are the topic's.
Task<QList<QJsonObject>> completeTimeline(RestApi api, TopicRef ref, QList<QJsonObject> probed, CountedList reviews);

} // namespace proofdeck::gitea
