#pragma once

#include "models/domain/discussion.h"
#include "models/domain/draft.h"

#include <QJsonObject>

/// Gitea's JSON to our values and back.
namespace proofdeck::gitea {

[[nodiscard]] qint64 idOf(const QJsonObject &json);
[[nodiscard]] User readUser(const QJsonValue &json);
[[nodiscard]] Label readLabel(const QJsonObject &json);
[[nodiscard]] Check readCheck(const QJsonObject &json, const QUrl &server);
[[nodiscard]] Commit readCommit(const QJsonObject &json);
/// From a pull request or an issue.
[[nodiscard]] Topic readTopic(const QJsonObject &json, const TopicRef &ref);
[[nodiscard]] ListedTopic readListedTopic(const QJsonObject &json, const RepoRef &repo);
[[nodiscard]] Comment readComment(const QJsonObject &json, Comment::Kind kind);
[[nodiscard]] InlineComment readInlineComment(const QJsonObject &json, const QJsonObject &review, const Revision &now);
/// Empty for timeline entries that we do not show.
[[nodiscard]] std::optional<TopicEvent> readEvent(const QJsonObject &json);

/// Empty for a pending review and for a mere request to review.
[[nodiscard]] std::optional<Verdict> readVerdict(const QJsonObject &review);
[[nodiscard]] QJsonObject writeReview(const OutgoingReview &review);

} // namespace proofdeck::gitea
