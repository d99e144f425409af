#pragma once

#include "app/forge/rest/restjson.h"
#include "models/domain/draft.h"

/// The JSON that is Gitea's and Forgejo's own.
namespace proofdeck::gitea {

[[nodiscard]] InlineComment readInlineComment(const QJsonObject &json, const QJsonObject &review, const Revision &now,
                                              bool tracesLines);
/// Empty for timeline entries that we do not show.
[[nodiscard]] std::optional<TopicEvent> readEvent(const QJsonObject &json);

/// Empty for a pending review and for a mere request to review.
[[nodiscard]] std::optional<Verdict> readVerdict(const QJsonObject &review);
[[nodiscard]] QJsonObject writeReview(const OutgoingReview &review, bool tracesLines);

} // namespace proofdeck::gitea
