#pragma once

#include "models/diff/filediff.h"

namespace proofdeck {

/// One whole version of a file, in the form of a diff so that it can be shown like one. `change` is what the review
/// does to it, if anything. The lines that this adds or removes keep their kind.
[[nodiscard]] FilePtr listingOf(const QString &path, Side side, const QByteArray &content, const FilePtr &change,
                                const QString &caption);

/// Where the version on the other side of `change` has that line, or what took its place.
[[nodiscard]] int lineOnOtherSide(const FileDiff &change, Side side, int number);

/// Stands for a file that the change leaves alone. It has no lines until `expandContext` gives it some.
[[nodiscard]] FilePtr unchangedFile(const QString &path);

} // namespace proofdeck
