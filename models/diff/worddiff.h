#pragma once

#include "models/domain/text.h"

#include <QList>

namespace proofdeck {

struct WordDiff
{
    QList<TextRange> removed;
    QList<TextRange> added;
};

/// The words that differ between a line and its replacement. Empty where the two share too little for
/// highlights to help, or are too long.
[[nodiscard]] WordDiff diffWords(QStringView before, QStringView after);

/// The word, run of spaces or other single character that holds `offset`.
[[nodiscard]] TextRange wordAt(QStringView line, int offset);

} // namespace proofdeck
