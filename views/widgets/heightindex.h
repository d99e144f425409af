#pragma once

#include <functional>
#include <span>
#include <vector>

namespace proofdeck {

/// The heights of rows and their running sums. The sums are redone on demand, from the first row that changed to the
/// row that is asked for, so measuring the rows in view costs nothing for those below.
class HeightIndex
{
public:
    [[nodiscard]] int count() const { return static_cast<int>(m_heights.size()); }
    [[nodiscard]] int total() const { return m_total; }
    /// Also takes `count()`.
    [[nodiscard]] int offsetOf(int row) const;
    /// Clamped to the rows; there must be one.
    [[nodiscard]] int rowAt(int offset) const;

    /// `fill` writes the new rows' heights in place.
    void insert(int row, int rows, const std::function<void(std::span<int>)> &fill);
    void remove(int row, int rows);
    void setHeight(int row, int height);

private:
    void dropSumsAfter(int row);

    std::vector<int> m_heights;
    int m_total = 0;
    mutable std::vector<int> m_offsets{0};
};

} // namespace proofdeck
