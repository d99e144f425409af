#pragma once

#include <QHash>

#include <span>
#include <vector>

namespace proofdeck {

/// `length` items that are the same in both sequences.
struct CommonRun
{
    int oldIndex = 0;
    int newIndex = 0;
    int length = 0;
};

/// A longest common subsequence, in order, by Myers' algorithm in linear space. A stretch that needs thousands of
/// edits is given up as wholly changed, which bounds the time and never pairs unequal items.
[[nodiscard]] std::vector<CommonRun> commonRunsOfIds(std::span<const int> before, std::span<const int> after);

/// The same for two containers of anything that `qHash` takes.
template<typename Container>
[[nodiscard]] std::vector<CommonRun> commonRuns(const Container &before, const Container &after)
{
    QHash<typename Container::value_type, int> known;
    const auto idsOf = [&](const Container &items) {
        std::vector<int> ids;
        ids.reserve(items.size());
        for (const auto &item : items) {
            int &id = known[item];
            if (id == 0)
                id = static_cast<int>(known.size());
            ids.push_back(id);
        }
        return ids;
    };
    const std::vector<int> beforeIds = idsOf(before);
    return commonRunsOfIds(beforeIds, idsOf(after));
}

/// From 0 to 1: how much of both texts is in common runs.
[[nodiscard]] double likenessOf(const QString &first, const QString &second);

} // namespace proofdeck
