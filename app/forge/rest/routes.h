#pragma once

#include "models/domain/discussion.h"

// The routes that all forges have in common.

namespace proofdeck {

[[nodiscard]] QString encodedPath(const QString &path);
/// For a value in a query, or one part of a path.
[[nodiscard]] QString encodedValue(const QString &value);
/// Adds to the query that `route` has, if any.
[[nodiscard]] QString withQuery(const QString &route, const QString &query);

[[nodiscard]] QString repoRoute(const RepoRef &repo);
[[nodiscard]] QString pullRoute(const TopicRef &ref);
[[nodiscard]] QString issueRoute(const TopicRef &ref);
[[nodiscard]] QString branchRoute(const RepoRef &repo, const QString &name);
/// Where the opening post or a comment of the conversation is.
[[nodiscard]] QString issueCommentRoute(const TopicRef &ref, const Comment &comment);
[[nodiscard]] QString reviewRoute(const TopicRef &ref, qint64 id);

} // namespace proofdeck
