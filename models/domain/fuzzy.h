#pragma once

#include <QString>

#include <optional>

namespace proofdeck {

/// How well `text` holds each word of `typed`, letter by letter in order and in any case. Letters that follow each
/// other, start a word or lie after the last slash count most. Absent if a word is not there.
[[nodiscard]] std::optional<int> fuzzyScore(const QString &typed, const QString &text);

/// Where the first word of `typed` begins in `text`, if that holds all of them unbroken, in any case and order.
[[nodiscard]] std::optional<qsizetype> findWords(const QString &typed, const QString &text);

} // namespace proofdeck
