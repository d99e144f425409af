#pragma once

#include "models/diff/outline.h"

#include <map>
#include <memory>
#include <optional>

namespace proofdeck {

/// Finds a line again in another version of its file: first each block around it, from the outside in, and then the
/// line among the others of its block. A diff would not do, since it pairs equal lines of different functions.
class LineMatcher
{
public:
    LineMatcher(QStringList then, QStringList now);
    ~LineMatcher();
    Q_DISABLE_COPY_MOVE(LineMatcher)

    [[nodiscard]] const QStringList &then() const { return m_then.lines(); }
    [[nodiscard]] const QStringList &now() const { return m_now.lines(); }

    /// Lines are counted from 0. Absent if the line changed or is gone, or if it could be more than one.
    [[nodiscard]] std::optional<int> match(int line) const;

private:
    class Block;

    Outline m_then;
    Outline m_now;
    bool m_isUnchanged;
    /// Those that were needed so far, by the line that heads them in `m_then`.
    mutable std::map<int, std::unique_ptr<Block>> m_blocks;
};

} // namespace proofdeck
