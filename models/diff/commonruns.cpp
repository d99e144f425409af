#include "models/diff/commonruns.h"

#include <QSet>

#include <optional>

namespace proofdeck {

namespace {

constexpr int mostEditsPerHalf = 2048;

/// The items of a sequence that occur in the other at all, with where they stood. Leaving the rest out makes a
/// rewritten file cheap.
struct Candidates
{
    Candidates(std::span<const int> own, std::span<const int> other)
    {
        const QSet<int> present(other.begin(), other.end());
        for (int index = 0; index < std::ssize(own); ++index) {
            if (present.contains(own[index])) {
                ids.push_back(own[index]);
                positions.push_back(index);
            }
        }
    }

    std::vector<int> ids;
    std::vector<int> positions;
};

/// A point that a shortest edit script passes halfway, found by searching from both ends until the searches meet.
std::optional<std::pair<int, int>> halfwayPoint(std::span<const int> before, std::span<const int> after)
{
    const int width = static_cast<int>(before.size());
    const int height = static_cast<int>(after.size());
    const int limit = std::min((width + height + 1) / 2, mostEditsPerHalf);
    // reach[direction][diagonal + limit + 1]: how many items of `before` that search has passed, or -1.
    std::array reach{std::vector(2 * limit + 3, -1), std::vector(2 * limit + 3, -1)};
    const auto at = [&](bool backward, int diagonal) -> int & { return reach[backward ? 1 : 0][diagonal + limit + 1]; };

    for (int edits = 0; edits <= limit; ++edits) {
        for (const bool backward : {false, true}) {
            for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
                const int down = at(backward, diagonal + 1);
                const int right = at(backward, diagonal - 1);
                int x = edits == 0
                    ? 0
                    : std::max(down - diagonal <= height ? down : -1, right >= 0 && right < width ? right + 1 : -1);
                if (x < 0)
                    continue;
                int y = x - diagonal;
                while (x < width && y < height
                       && (backward ? before[width - 1 - x] == after[height - 1 - y] : before[x] == after[y])) {
                    ++x;
                    ++y;
                }
                at(backward, diagonal) = x;
                const int opposite = width - height - diagonal;
                if (std::abs(opposite) <= limit && at(!backward, opposite) >= 0 && x + at(!backward, opposite) >= width)
                    return backward ? std::pair(width - x, height - y) : std::pair(x, y);
            }
        }
    }
    return std::nullopt;
}

class RunFinder
{
public:
    RunFinder(std::span<const int> before, std::span<const int> after) : m_old(before, after), m_new(after, before) {}

    std::vector<CommonRun> find()
    {
        compare(0, static_cast<int>(m_old.ids.size()), 0, static_cast<int>(m_new.ids.size()));
        return std::move(m_runs);
    }

private:
    void compare(int oldBegin, int oldEnd, int newBegin, int newEnd)
    {
        while (oldBegin < oldEnd && newBegin < newEnd && m_old.ids[oldBegin] == m_new.ids[newBegin])
            match(oldBegin++, newBegin++);
        int tail = 0;
        for (; oldBegin < oldEnd && newBegin < newEnd && m_old.ids[oldEnd - 1] == m_new.ids[newEnd - 1]; ++tail) {
            --oldEnd;
            --newEnd;
        }
        if (oldBegin < oldEnd && newBegin < newEnd) {
            if (const auto split = halfwayPoint(std::span(m_old.ids).subspan(oldBegin, oldEnd - oldBegin),
                                                std::span(m_new.ids).subspan(newBegin, newEnd - newBegin))) {
                compare(oldBegin, oldBegin + split->first, newBegin, newBegin + split->second);
                compare(oldBegin + split->first, oldEnd, newBegin + split->second, newEnd);
            }
        }
        for (int offset = 0; offset < tail; ++offset)
            match(oldEnd + offset, newEnd + offset);
    }

    void match(int oldCandidate, int newCandidate)
    {
        const int oldIndex = m_old.positions[oldCandidate];
        const int newIndex = m_new.positions[newCandidate];
        CommonRun *last = m_runs.empty() ? nullptr : &m_runs.back();
        if (last && last->oldIndex + last->length == oldIndex && last->newIndex + last->length == newIndex)
            ++last->length;
        else
            m_runs.push_back({oldIndex, newIndex, 1});
    }

    Candidates m_old;
    Candidates m_new;
    std::vector<CommonRun> m_runs;
};

} // namespace

std::vector<CommonRun> commonRunsOfIds(std::span<const int> before, std::span<const int> after)
{
    // The common start and end are matched before rare items are left out. Otherwise a repeated line could be paired
    // across an insertion although its own neighbours are unchanged.
    const int shorter = static_cast<int>(std::min(before.size(), after.size()));
    int head = 0;
    while (head < shorter && before[head] == after[head])
        ++head;
    int tail = 0;
    while (head + tail < shorter && before[before.size() - 1 - tail] == after[after.size() - 1 - tail])
        ++tail;

    std::vector<CommonRun> runs;
    if (head > 0)
        runs.push_back({0, 0, head});
    const auto middle = [&](std::span<const int> items) { return items.subspan(head, items.size() - head - tail); };
    for (const CommonRun &run : RunFinder(middle(before), middle(after)).find())
        runs.push_back({run.oldIndex + head, run.newIndex + head, run.length});
    if (tail > 0)
        runs.push_back({static_cast<int>(before.size()) - tail, static_cast<int>(after.size()) - tail, tail});
    return runs;
}

double likenessOf(const QString &first, const QString &second)
{
    qsizetype shared = 0;
    for (const CommonRun &run : commonRuns(first, second))
        shared += run.length;
    return 2.0 * shared / std::max<qsizetype>(1, first.size() + second.size());
}

} // namespace proofdeck
