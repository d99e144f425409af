#include "views/diff/linelayouts.h"

#include <QFontMetrics>
#include <QtMath>

namespace proofdeck {

namespace {

constexpr int mostLineLayouts = 800;

QList<TextRange> changedWordsOf(const FileDiff &file, int index)
{
    const DiffLine &line = file.lines[index];
    // Words are not compared in such a line, so decoding it would be wasted.
    const auto isCut = [&](int at) { return file.lines[at].length > VisibleText::longestLine; };
    if (line.partner < 0 || isCut(index) || isCut(line.partner))
        return {};
    if (line.kind == LineKind::Removed)
        return diffWords(file.text(index), file.text(line.partner)).removed;
    return diffWords(file.text(line.partner), file.text(index)).added;
}

/// Unicode lets a line break after a hyphen, which would cut `->` in two. The operator then goes to the next line.
void keepOperatorWhole(QTextLayout &layout, QTextLine &line)
{
    const QString text = layout.text();
    const auto isOperator = [&](int at) {
        return at < text.size() && QStringView(u"-+*/%<>=!&|^:?.").contains(text[at]);
    };
    const int end = line.textStart() + line.textLength();
    int begin = end;
    while (begin > line.textStart() && isOperator(end) && isOperator(begin - 1))
        --begin;
    if (begin == end || begin == line.textStart())
        return;

    const QTextOption usual = layout.textOption();
    QTextOption exact = usual;
    exact.setWrapMode(QTextOption::WrapAnywhere);
    layout.setTextOption(exact);
    line.setLineWidth(line.cursorToX(begin) - line.x() + 1);
    layout.setTextOption(usual);
}

} // namespace

LineLayout::LineLayout(FilePtr file, int index, const std::optional<LineSpans> &spans, const DiffMetrics &metrics,
                       int wrapWidth, const LineLayout *earlier)
    : m_file(std::move(file))
    , m_visible(earlier ? earlier->m_visible : VisibleText(m_file->text(index), m_file->lines[index].lacksNewline))
    , m_layout(m_visible.text(), metrics.font)
    , m_changedWords(earlier ? earlier->m_changedWords : changedWordsOf(*m_file, index))
    , m_lineHeight(metrics.lineHeight)
    , m_wrapWidth(wrapWidth)
    , m_isColored(spans.has_value())
{
    QTextOption option;
    option.setWrapMode(wrapWidth > 0 ? QTextOption::WrapAtWordBoundaryOrAnywhere : QTextOption::NoWrap);
    option.setTabStopDistance(metrics.tabColumns * metrics.characterWidth);
    option.setTextDirection(Qt::LeftToRight);
    m_layout.setTextOption(option);
    m_layout.setFormats(formats(spans.value_or(LineSpans())));
    m_layout.setCacheEnabled(true);

    // What wraps hangs a little inside the line's own indent, so that the shape of the code survives.
    qreal indent = 2;
    for (const QChar character : m_visible.text()) {
        if (character != u' ' && character != u'\t')
            break;
        indent += character == u'\t' ? metrics.tabColumns : 1;
    }
    const qreal hang = std::min(indent * metrics.characterWidth, wrapWidth / 3.0);
    const qreal baseline = QFontMetrics(metrics.font).ascent() + 1;
    m_layout.beginLayout();
    for (QTextLine line = m_layout.createLine(); line.isValid(); line = m_layout.createLine()) {
        const qreal x = line.lineNumber() == 0 ? 0 : hang;
        line.setLineWidth(wrapWidth - x);
        keepOperatorWhole(m_layout, line);
        line.setPosition({x, line.lineNumber() * m_lineHeight + baseline - line.ascent()});
    }
    m_layout.endLayout();
}

void LineLayout::draw(QPainter &painter, QPoint origin, const QList<TextRange> &plain) const
{
    QList<QTextLayout::FormatRange> overrides;
    for (const TextRange &range : plain) {
        const int begin = m_visible.toShown(range.offset);
        overrides.append({begin, m_visible.toShown(range.offset + range.length) - begin, {}});
        overrides.last().format.setForeground(m_theme->text);
    }
    m_layout.draw(&painter, origin, overrides);
}

int LineLayout::width() const
{
    return qCeil(m_layout.lineAt(0).naturalTextWidth());
}

int LineLayout::offsetAt(QPoint point) const
{
    const int line = std::clamp(point.y() / m_lineHeight, 0, m_layout.lineCount() - 1);
    return m_visible.toSource(m_layout.lineAt(line).xToCursor(point.x()));
}

QList<QRectF> LineLayout::rectsOf(TextRange range) const
{
    const int begin = m_visible.toShown(range.offset);
    const int end = m_visible.toShown(range.offset + range.length);
    QList<QRectF> rects;
    for (int at = 0; at < m_layout.lineCount(); ++at) {
        const QTextLine line = m_layout.lineAt(at);
        const int from = std::max(begin, line.textStart());
        const int to = std::min(end, line.textStart() + line.textLength());
        if (from < to)
            rects.append(QRectF(QPointF(line.cursorToX(from), at * m_lineHeight),
                                QPointF(line.cursorToX(to), (at + 1) * m_lineHeight))
                             .normalized());
    }
    return rects;
}

QList<QTextLayout::FormatRange> LineLayout::formats(const LineSpans &spans) const
{
    QList<QTextLayout::FormatRange> ranges;
    const auto add = [&](int begin, int end, const QColor &color) {
        ranges.append({begin, end - begin, {}});
        ranges.last().format.setForeground(color);
    };
    for (const SyntaxSpan &span : spans)
        add(m_visible.toShown(span.offset), m_visible.toShown(span.offset + span.length), m_theme->*span.color);
    for (const VisibleText::Marker &marker : m_visible.markers()) {
        // At the end of a line they are routine, as in a CRLF file. Within it they can change what the code means.
        const bool isAtEnd = marker.sourceOffset + marker.sourceLength == m_visible.sourceLength();
        add(marker.offset, marker.offset + marker.length, isAtEnd ? m_theme->faint : m_theme->danger);
    }
    return ranges;
}

LineLayouts::LineLayouts(const DiffMetrics &metrics, Highlighter &highlighter)
    : m_metrics(metrics)
    , m_colors(highlighter)
    , m_layouts(mostLineLayouts)
{
}

const LineLayout &LineLayouts::of(const FilePtr &file, int index, int wrapWidth)
{
    const std::pair key(file.get(), index);
    const LineLayout *known = m_layouts.object(key);
    if (known && known->isColored() && known->suits(wrapWidth))
        return *known;
    const auto spans = m_colors.spansOf(file, index);
    if (known && !spans && known->suits(wrapWidth))
        return *known;
    m_layouts.insert(key, new LineLayout(file, index, spans, m_metrics, wrapWidth, known));
    return *m_layouts.object(key);
}

} // namespace proofdeck
