#include "models/diff/linepairs.h"

#include <algorithm>

namespace proofdeck {

namespace {

/// Above this many candidate pairs, lines are paired in order.
constexpr qint64 mostCandidatePairs = 600;

/// From 0 to 100: how much of the two lines is a common start and end.
int likeness(QByteArrayView first, QByteArrayView second)
{
    first = first.trimmed();
    second = second.trimmed();
    const qsizetype shorter = std::min(first.size(), second.size());
    qsizetype start = 0;
    while (start < shorter && first[start] == second[start])
        ++start;
    qsizetype end = 0;
    while (start + end < shorter && first[first.size() - 1 - end] == second[second.size() - 1 - end])
        ++end;
    return shorter == 0 ? 0 : static_cast<int>(200 * (start + end) / (first.size() + second.size()));
}

void linkPartners(FileDiff &file, int removed, int added)
{
    file.lines[removed].partner = added;
    file.lines[added].partner = removed;
}

/// Gives each line of the shorter run a partner in the longer, keeping order and making the sum of likeness greatest.
void pairRuns(FileDiff &file, int removed, int added, int end)
{
    const int removedCount = added - removed;
    const int addedCount = end - added;
    const int pairs = std::min(removedCount, addedCount);
    if (pairs == 0)
        return;
    if (removedCount == addedCount || qint64(removedCount) * addedCount > mostCandidatePairs) {
        for (int offset = 0; offset < pairs; ++offset)
            linkPartners(file, removed + offset, added + offset);
        return;
    }

    const int shortRun = removedCount < addedCount ? removed : added;
    const int longRun = removedCount < addedCount ? added : removed;
    const int spare = std::abs(removedCount - addedCount);
    struct Step
    {
        /// The greatest for the pairs from here on.
        int sum = 0;
        bool skips = false;
    };
    std::vector<Step> steps(static_cast<size_t>(pairs + 1) * (spare + 1));
    // At that pair, with so many lines of the long run passed over.
    const auto best = [&](int pair, int skipped) -> Step & { return steps[pair * (spare + 1) + skipped]; };
    for (int pair = pairs - 1; pair >= 0; --pair) {
        for (int skipped = spare; skipped >= 0; --skipped) {
            const int taken = likeness(file.bytes(shortRun + pair), file.bytes(longRun + pair + skipped))
                + best(pair + 1, skipped).sum;
            // Skipping must gain more than chance likeness does, or unrelated lines drift apart in the split view.
            constexpr int skipCost = 2;
            const int passed = skipped < spare ? best(pair, skipped + 1).sum - skipCost : taken;
            best(pair, skipped) = {std::max(taken, passed), passed > taken};
        }
    }
    for (int pair = 0, skipped = 0; pair < pairs;) {
        if (best(pair, skipped).skips) {
            ++skipped;
        } else {
            linkPartners(file, shortRun + pair, longRun + pair + skipped);
            ++pair;
        }
    }
}

} // namespace

void pairChangedLines(FileDiff &file)
{
    for (const Hunk &hunk : file.hunks) {
        for (int index = hunk.begin; index < hunk.end;) {
            const auto [removed, added, end] = changeFrom(file, index, hunk.end);
            pairRuns(file, removed, added, end);
            index = end;
        }
    }
}

} // namespace proofdeck
