#pragma once

#include "models/domain/anchor.h"

// Markdown that we write into posts. It is in English whatever the window's language, since other people read it.

namespace proofdeck {

/// “line 7”, “old lines 3–5”
[[nodiscard]] QString linesInPost(const LineRange &range);
/// “`src/a.cpp`, line 7”, or the path alone for a whole file.
[[nodiscard]] QString placeInPost(const LineRange &range);
/// Starts a comment on several lines, for a forge that anchors it to the last alone.
[[nodiscard]] QString rangePreamble(const LineRange &range);
[[nodiscard]] QString withoutRangePreamble(const QString &body);
/// How many lines a comment is about: those that its `rangePreamble` names, or else those of its `range`.
[[nodiscard]] int commentedLineCount(const QString &body, const LineRange &range);

/// What a comment says, as one line of plain text, without its quotations.
[[nodiscard]] QString gistOf(const QString &body);

inline constexpr QLatin1StringView suggestionLanguage("suggestion");
/// A block that proposes `lines` in place of the commented ones.
[[nodiscard]] QString suggestionBlock(const QStringList &lines);
/// The lines of each such block in `body`, outside its quotations.
[[nodiscard]] QList<QStringList> suggestionsIn(const QString &body);

/// `text` as a quotation, with room for an answer below.
[[nodiscard]] QString quotation(const QString &text);
/// Without the lines that start with `>`.
[[nodiscard]] QString withoutQuotations(QString text);

/// `addition` as a paragraph after `text`.
[[nodiscard]] QString withParagraph(QString text, const QString &addition);

} // namespace proofdeck
