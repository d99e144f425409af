#pragma once

#include "models/domain/discussion.h"

#include <QJsonObject>

// The JSON that all forges have in common. Its readers go by the fields that are there, never by who sent them.

namespace proofdeck {

[[nodiscard]] qint64 idOf(const QJsonObject &json);
[[nodiscard]] QDateTime readTime(const QJsonValue &json);
[[nodiscard]] User readUser(const QJsonValue &json);
[[nodiscard]] QStringList readLogins(const QJsonValue &users);
[[nodiscard]] Label readLabel(const QJsonObject &json);
/// A commit status, whose state is under `stateKey`.
[[nodiscard]] Check readStatus(const QJsonObject &json, QLatin1StringView stateKey, const QUrl &server);
[[nodiscard]] Commit readCommit(const QJsonObject &json);
/// From a pull request or an issue. Not every forge gives the merge base.
[[nodiscard]] Topic readTopic(const QJsonObject &json, const TopicRef &ref);
[[nodiscard]] ListedTopic readListedTopic(const QJsonObject &json, const RepoRef &repo);
[[nodiscard]] Comment readComment(const QJsonObject &json, Comment::Kind kind);
[[nodiscard]] Reaction readReaction(const QJsonObject &json);
/// The last `most` of one side's lines in a `diff_hunk`, which ends at the commented line.
[[nodiscard]] QStringList readExcerpt(const QString &hunk, Side side, qsizetype most = std::numeric_limits<int>::max());

} // namespace proofdeck
