#pragma once

#include "models/diff/diff.h"
#include "models/diff/filetraits.h"

namespace proofdeck {

/// In which order to read a diff, and which of its files a program wrote.
struct ReadingPlan
{
    QStringList order;
    GeneratedMarks generated;

    bool operator==(const ReadingPlan &) const = default;
};

/// The diff's paths, each once. A file that defines a new name comes before the files that use it, and a test follows
/// the code that it tests. Documents come after all code, and generated files last. All else goes by path.
///
/// `defined` runs parallel to the files, with the names that each one's added lines define. Gives nothing for a series
/// of patches, which has an order of its own.
[[nodiscard]] QStringList readingOrder(const Diff &diff, const QList<QStringList> &defined,
                                       const GeneratedMarks &generated);

} // namespace proofdeck
