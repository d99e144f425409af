#pragma once

#include "app/forge/rest/restjson.h"
#include "models/domain/draft.h"

/// The JSON that is GitHub's own.
namespace proofdeck::github {

[[nodiscard]] Check readCheckRun(const QJsonObject &json);
[[nodiscard]] InlineComment readLineComment(const QJsonObject &json, const Revision &now);
/// Empty for timeline entries that we do not show.
[[nodiscard]] std::optional<TopicEvent> readTimelineEvent(const QJsonObject &json);

/// From a review's state in any letter case. Empty for a pending or a dismissed one.
[[nodiscard]] std::optional<Verdict> readReviewState(const QJsonValue &state);
[[nodiscard]] QJsonObject writeReview(const OutgoingReview &review);

} // namespace proofdeck::github
