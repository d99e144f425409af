#pragma once

#include <QStringList>

#include <vector>

namespace proofdeck {

/// Lines of one version of a file, counted from 0 and half open.
struct LineSpan
{
    int begin = 0;
    int end = 0;

    [[nodiscard]] int count() const { return end - begin; }
    [[nodiscard]] bool contains(int line) const { return line >= begin && line < end; }
    bool operator==(const LineSpan &) const = default;
};

/// Lines that give way to others. Either side may be empty.
struct LineEdit
{
    LineSpan before;
    LineSpan after;

    /// It alters some of those lines, or puts others between them. An empty span is a place between two lines.
    [[nodiscard]] bool alters(LineSpan span) const;
};

/// In order.
[[nodiscard]] std::vector<LineEdit> editsBetween(const QStringList &before, const QStringList &after);

/// What stands in the place of `span` after `edits`, with all of any edit that alters it.
[[nodiscard]] LineSpan spanAfter(const std::vector<LineEdit> &edits, LineSpan span);

struct CarriedFile
{
    QStringList lines;
    /// From the file as it was to `lines`.
    std::vector<LineEdit> edits;
};

/// `file`, which was made from `oldBase`, as it would be on `newBase`. Where both changed the same lines, it keeps its
/// own.
[[nodiscard]] CarriedFile carryOver(const QStringList &file, const QStringList &oldBase, const QStringList &newBase);

} // namespace proofdeck
