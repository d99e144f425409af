#pragma once

#include "models/diff/filediff.h"

namespace proofdeck {

/// The same for as long as the file's change is: its changed lines, their nearest neighbours and their hunks' headings,
/// whatever their numbers. `head` counts only where the diff says nothing of the content.
[[nodiscard]] QString changeFingerprint(const FileDiff &file, const QString &head);

/// A lock file, or one whose name or first lines say that a program wrote it.
[[nodiscard]] bool isGenerated(const FileDiff &file);

/// The numbers of the added lines that hold a character which draws nothing or reorders the text around it. A final
/// carriage return, a form feed and a byte-order mark at the start of the file do not count.
[[nodiscard]] QList<int> linesWithHiddenCharacters(const FileDiff &file);

} // namespace proofdeck
