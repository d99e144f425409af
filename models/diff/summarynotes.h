#pragma once

#include "models/domain/discussion.h"

// A note is a comment on a file or on lines that travels in a review's summary, since the forge would not show it at
// its place.

namespace proofdeck {

/// Between the parts of a summary.
inline constexpr QLatin1StringView noteSeparator("\n\n---\n\n");

/// A Markdown link whose text is a file's path and lines. The path stays text, whatever it holds.
[[nodiscard]] QString linkToLines(const LineRange &range, const QUrl &url);

/// `body` under a link to its place, and the `code` there as a quotation.
[[nodiscard]] QString writeNote(const LineRange &range, const QUrl &permalink, const QStringList &code,
                                const QString &body);

/// As with a code fence that is never closed, which would swallow the notes after it.
[[nodiscard]] bool leavesBlockOpen(const QString &markdown);

/// The notes in the summary of a review of `topic`. A heading counts only where it starts a part of the summary's own
/// text, and where its words and its link name the same lines of this repository. Each note is `partOf` the summary,
/// which stays whole.
[[nodiscard]] QList<InlineComment> readNotes(const Review &review, const Topic &topic);

} // namespace proofdeck
