#pragma once

#include "views/diff/diffscene.h"

#include <QPainter>

namespace proofdeck {

/// The icon and colour that stand for a file's status.
[[nodiscard]] std::pair<QString, ThemeColor> statusIcon(FileStatus status);
/// Says how many lines that gap hides.
[[nodiscard]] QString gapText(const FileDiff &file, int gap);

/// Draws `+3 −1` flush with the right of `area`, and gives what is left of it.
QRect paintCounts(QPainter &painter, QRect area, int additions, int deletions);

/// Paints rows, with a function for each kind.
class DiffPainter
{
public:
    DiffPainter(QPaintDevice *device, DiffScene &scene);

    void paintBackground(const QRect &area);
    void paintRow(int row, const QRect &rect);
    /// A file's header held at the top while its lines pass under it.
    void paintStickyHeader(int file, const QRect &bar);

private:
    void paintHeader(int file, const QRect &bar, bool isStuck);
    /// Gives what is left of `area`.
    QRect paintFileMarks(int file, QRect area, const QRect &bar);
    void paintFileName(const FileDiff &file, QRect area);
    void paintFileEnd(int file, const QRect &rect);
    void paintNotice(const FileDiff &file, const QRect &rect);

    void paintGap(const FileDiff &file, int gap, const QRect &rect);
    void paintLine(int row, const QRect &rect, Side side);
    void paintGutter(int row, const DiffMetrics::Pane &pane, const DiffLine &line, bool isSelected, bool isSignCovered);
    void paintCode(int row, const QRect &rect, Side side);
    void paintCursor(const QRect &area);
    [[nodiscard]] bool isUnderMouse(const QRect &area) const { return m_scene.mouse && area.contains(*m_scene.mouse); }

    QPainter m_painter;
    DiffScene &m_scene;
    const DiffRowModel &m_model;
    const Theme &m_theme = Theme::current();
};

} // namespace proofdeck
