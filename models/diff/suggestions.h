#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/discussion.h"
#include "models/domain/result.h"

namespace proofdeck {

/// Lines that a comment proposes in place of some of the head's.
struct Suggestion
{
    qint64 commentId = 0;
    User author;
    /// Where the commented lines are now.
    LineRange range;
    /// Where they were when it was written.
    LineAnchor written;
    QStringList lines;
};

/// Fails, with the reason, unless that comment has one suggestion and its thread's lines are still there.
[[nodiscard]] Result<Suggestion> findSuggestion(const ReviewSnapshot &snapshot, qint64 commentId);

/// `content` with the suggestions, which are all for this file, in its own encoding and with its own line ends. No
/// other byte changes. Fails if two overlap, or if the encoding lacks a character.
[[nodiscard]] Result<QByteArray> withSuggestions(const QByteArray &content, QList<Suggestion> suggestions);

/// Whether the suggestion's lines in `now` are those that it was written on in `then`.
[[nodiscard]] bool replacesSameLines(const Suggestion &suggestion, const QByteArray &then, const QByteArray &now);

[[nodiscard]] std::unexpected<Error> changedUnderSuggestion(const LineRange &range);

} // namespace proofdeck
