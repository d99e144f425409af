#pragma once

#include "models/diff/filediff.h"

#include <QHash>

namespace proofdeck {

/// Of hunks. They change whenever the base adds a function above, and count only in the oldest stored marks.
enum class Headings { Ignored, Counted };

/// The same for as long as the file's changed lines and their nearest neighbours are, wherever they lie. `head` counts
/// only where the diff says nothing of the content.
[[nodiscard]] QString changeFingerprint(const FileDiff &file, const QString &head,
                                        Headings headings = Headings::Ignored);

/// For each run of changed lines, the number of the line above it, or 0. None where the whole file came or went.
[[nodiscard]] QList<int> changePlaces(const FileDiff &file, Side side);

/// By path, what `linguist-generated` in `.gitattributes` says, where it says anything.
using GeneratedMarks = QHash<QString, bool>;

/// What its mark says. Without one: a lock file, or one whose name or first lines say that a program wrote it.
[[nodiscard]] bool isGenerated(const FileDiff &file, const GeneratedMarks &marks = {});

/// The numbers of the added lines that hold a character which draws nothing or reorders the text around it. A final
/// carriage return, a form feed and a byte-order mark at the start of the file do not count.
[[nodiscard]] QList<int> linesWithHiddenCharacters(const FileDiff &file);

} // namespace proofdeck
