#pragma once

#include "models/diff/worddiff.h"
#include "views/diff/diffmetrics.h"
#include "views/diff/syntaxcolors.h"
#include "views/widgets/visibletext.h"

#include <QTextLayout>

namespace proofdeck {

/// One line of code, shaped and wrapped. Offsets count in the file's text, and points from the line's top left.
class LineLayout
{
public:
    /// A `wrapWidth` of 0 does not wrap. An `earlier` one of the same line spares it decoding, which may be of
    /// megabytes.
    LineLayout(FilePtr file, int index, const std::optional<LineSpans> &spans, const DiffMetrics &metrics,
               int wrapWidth, const LineLayout *earlier);

    [[nodiscard]] int height() const { return m_layout.lineCount() * m_lineHeight; }
    [[nodiscard]] int width() const;
    [[nodiscard]] int length() const { return m_visible.sourceLength(); }
    [[nodiscard]] const QList<TextRange> &changedWords() const { return m_changedWords; }
    [[nodiscard]] bool isColored() const { return m_isColored; }
    [[nodiscard]] bool suits(int wrapWidth) const { return wrapWidth == m_wrapWidth && m_theme == &Theme::current(); }

    [[nodiscard]] int offsetAt(QPoint point) const;
    /// One for each visual line that `range` touches.
    [[nodiscard]] QList<QRectF> rectsOf(TextRange range) const;
    /// The `plain` parts lose their syntax colours, which a search's mark behind them would drown.
    void draw(QPainter &painter, QPoint origin, const QList<TextRange> &plain) const;

private:
    [[nodiscard]] QList<QTextLayout::FormatRange> formats(const LineSpans &spans) const;

    /// Held so that no other file can take its address, by which we are found.
    FilePtr m_file;
    VisibleText m_visible;
    QTextLayout m_layout;
    QList<TextRange> m_changedWords;
    const Theme *m_theme = &Theme::current();
    int m_lineHeight;
    int m_wrapWidth;
    bool m_isColored;
};

/// The layouts of the lines that were lately on screen.
class LineLayouts
{
public:
    LineLayouts(const DiffMetrics &metrics, Highlighter &highlighter);

    /// Good until the next call.
    [[nodiscard]] const LineLayout &of(const FilePtr &file, int index, int wrapWidth);
    /// For when the metrics or the colours have changed.
    void clear() { m_layouts.clear(); }
    [[nodiscard]] SyntaxColors &colors() { return m_colors; }

private:
    const DiffMetrics &m_metrics;
    SyntaxColors m_colors;
    QCache<std::pair<const FileDiff *, int>, LineLayout> m_layouts;
};

} // namespace proofdeck
