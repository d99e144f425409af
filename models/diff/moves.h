#pragma once

#include "models/diff/diff.h"

#include <map>

namespace proofdeck {

/// One end of a block of lines that was removed in one place and added in another.
struct MovedBlock
{
    int file = 0;
    Side side = Side::New;
    int first = 0;
    int count = 0;
    /// The other end, which lies on the other side.
    int otherFile = 0;
    int otherFirst = 0;
};

/// Finds blocks of three lines or more that moved unchanged but for their indent, also between files.
class Moves
{
public:
    Moves() = default;
    explicit Moves(const QList<FilePtr> &files);

    /// The block that holds this line, or null.
    [[nodiscard]] const MovedBlock *at(int file, Side side, int number) const;

private:
    /// By file, side and last line.
    std::map<std::tuple<int, Side, int>, MovedBlock> m_blocks;
};

} // namespace proofdeck
