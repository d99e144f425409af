#pragma once

#include "models/domain/draft.h"
#include "models/domain/result.h"

namespace proofdeck {

/// `{event, body, comments: [{path, line, side?, start_line?, body}]}`, each top-level key optional.
struct ReviewInput
{
    std::optional<Verdict> verdict;
    std::optional<QString> summary;
    QList<OutgoingComment> comments;
};

/// Refuses unknown keys, since a misspelt one would drop text or move a comment without a word.
[[nodiscard]] Result<ReviewInput> parseReviewInput(const QByteArray &saved);

} // namespace proofdeck
