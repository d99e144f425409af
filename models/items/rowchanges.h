#pragma once

#include "models/diff/commonruns.h"

#include <algorithm>
#include <span>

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
    // Most changes are a row or two among very many, so only what lies between the equal ends is compared.
    using Part = std::span<const typename Keys::value_type>;
    Part from(before.data(), before.size());
    Part to(after.data(), after.size());
    const int head = static_cast<int>(std::ranges::mismatch(from, to).in1 - from.begin());
    from = from.subspan(head);
    to = to.subspan(head);
    const int tail =
        static_cast<int>(std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin());
    from = from.first(from.size() - tail);
    to = to.first(to.size() - tail);

    RowChanges changes{.kept = {{0, 0, head}}};
    for (const CommonRun &run : commonRuns(from, to))
        changes.kept.push_back({head + run.oldIndex, head + run.newIndex, run.length});
    changes.kept.push_back({static_cast<int>(before.size()) - tail, static_cast<int>(after.size()) - tail, tail});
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
