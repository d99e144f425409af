#pragma once

#include "models/diff/commonruns.h"

#include <algorithm>

namespace proofdeck {

/// How a list of rows becomes another without a reset, so that a view keeps its place and its widgets.
struct RowChanges
{
    /// Half open.
    struct Span
    {
        int begin = 0;
        int end = 0;
    };

    /// To be done first and in this order: indexes into the old list, last span first.
    std::vector<Span> removed;
    /// Indexes into the new list, first span first.
    std::vector<Span> inserted;
    std::vector<CommonRun> kept;
};

template<typename Keys>
[[nodiscard]] RowChanges rowChanges(const Keys &before, const Keys &after)
{
    RowChanges changes{.kept = commonRuns(before, after)};
    changes.kept.push_back({static_cast<int>(before.size()), static_cast<int>(after.size()), 0});
    int oldAt = 0;
    int newAt = 0;
    for (const CommonRun &run : changes.kept) {
        if (oldAt < run.oldIndex)
            changes.removed.push_back({oldAt, run.oldIndex});
        if (newAt < run.newIndex)
            changes.inserted.push_back({newAt, run.newIndex});
        oldAt = run.oldIndex + run.length;
        newAt = run.newIndex + run.length;
    }
    std::ranges::reverse(changes.removed);
    return changes;
}

} // namespace proofdeck
