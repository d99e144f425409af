#include "views/widgets/heightindex.h"

#include <algorithm>
#include <numeric>

namespace proofdeck {

int HeightIndex::offsetOf(int row) const
{
    if (const int known = static_cast<int>(m_offsets.size()) - 1; row > known) {
        m_offsets.resize(row + 1);
        std::inclusive_scan(m_heights.begin() + known, m_heights.begin() + row, m_offsets.begin() + known + 1,
                            std::plus(), m_offsets[known]);
    }
    return m_offsets[row];
}

int HeightIndex::rowAt(int offset) const
{
    if (offset >= total())
        return count() - 1;
    while (m_offsets.back() <= offset)
        m_offsets.push_back(m_offsets.back() + m_heights[m_offsets.size() - 1]);
    return std::max(0, static_cast<int>(std::ranges::upper_bound(m_offsets, offset) - m_offsets.begin()) - 1);
}

void HeightIndex::insert(int row, int rows, const std::function<void(std::span<int>)> &fill)
{
    const std::span<int> heights(m_heights.insert(m_heights.begin() + row, rows, 0), rows);
    fill(heights);
    m_total += std::reduce(heights.begin(), heights.end());
    dropSumsAfter(row);
}

void HeightIndex::remove(int row, int rows)
{
    m_total -= std::reduce(m_heights.begin() + row, m_heights.begin() + row + rows);
    m_heights.erase(m_heights.begin() + row, m_heights.begin() + row + rows);
    dropSumsAfter(row);
}

void HeightIndex::setHeight(int row, int height)
{
    if (m_heights[row] != height)
        dropSumsAfter(row);
    m_total += height - m_heights[row];
    m_heights[row] = height;
}

void HeightIndex::dropSumsAfter(int row)
{
    m_offsets.resize(std::min<size_t>(m_offsets.size(), row + 1));
}

} // namespace proofdeck
