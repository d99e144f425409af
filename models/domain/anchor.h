#pragma once

#include "models/domain/text.h"

#include <QStringList>

#include <optional>

namespace proofdeck {

enum class Side { Old, New };

/// `old` or `new`, in JSON and in the store.
[[nodiscard]] inline QString sideName(Side side)
{
    return side == Side::Old ? u"old"_s : u"new"_s;
}

/// Reads a `sideName` in any letter case.
[[nodiscard]] inline std::optional<Side> parseSide(const QString &name)
{
    for (const Side side : {Side::Old, Side::New}) {
        if (name.trimmed().toLower() == sideName(side))
            return side;
    }
    return std::nullopt;
}

/// Whole lines of one version of a file, counted from 1. Line 0 stands for the file as such.
struct LineRange
{
    /// The path that the diff lists: for a renamed file the new one, on either side.
    QString path;
    Side side = Side::New;
    int first = 0;
    int last = 0;

    [[nodiscard]] bool isWholeFile() const { return last == 0; }
    [[nodiscard]] int count() const { return last - first + 1; }

    /// “line 7”, “old lines 3–5”
    [[nodiscard]] QString lineText() const
    {
        if (isWholeFile())
            return Tr::tr("whole file");
        if (first == last)
            return (side == Side::Old ? Tr::tr("old line %1") : Tr::tr("line %1")).arg(last);
        return (side == Side::Old ? Tr::tr("old lines %1–%2") : Tr::tr("lines %1–%2")).arg(first).arg(last);
    }

    /// “src/a.cpp, line 7”
    [[nodiscard]] QString text() const { return path + ", "_L1 + lineText(); }

    bool operator==(const LineRange &) const = default;
};

/// The code that a comment was written on. It never changes; a `Placement` says where that code is now.
struct LineAnchor
{
    /// The commit whose file `range` counts in: a head for the new side, a merge base for the old. May be unknown.
    QString commit;
    LineRange range;
    /// The text of that side's lines, ending with `range.last` and starting a few before the range. May be empty.
    QStringList excerpt;

    /// The commented lines themselves, as far as the excerpt has them.
    [[nodiscard]] QStringList code() const { return excerpt.last(std::min<qsizetype>(range.count(), excerpt.size())); }
    bool operator==(const LineAnchor &) const = default;
};

/// What stands where commented lines stood.
struct Replacement
{
    /// Empty, with `first` after `last`, if they were only removed.
    LineRange range;
    /// Ends with `range.last`, and starts a few lines before the range.
    QStringList excerpt;

    bool operator==(const Replacement &) const = default;
};

/// Where an anchor lies in the diff of one revision.
struct Placement
{
    enum class Fit {
        InHunk,
        /// The lines are there, but not in a hunk: a forge would take a comment on them and then hide it.
        OutsideHunks,
        /// The lines were changed or removed. `range` keeps the numbers that they had.
        Outdated,
    };

    LineRange range;
    Fit fit = Fit::Outdated;
    /// Of outdated lines, if their file can still be read as it was.
    std::optional<Replacement> replacement;
    /// In a series of patches that changes the file more than once, the subject of the one that holds the lines.
    QString patchSubject;

    [[nodiscard]] bool isOutdated() const { return fit == Fit::Outdated; }
    bool operator==(const Placement &) const = default;
};

} // namespace proofdeck
