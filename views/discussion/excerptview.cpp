#include "views/discussion/excerptview.h"

#include "views/widgets/visibletext.h"

#include <QPainter>
#include <QTextLayout>

namespace proofdeck {

namespace {

constexpr qsizetype mostExcerptLines = 8;
constexpr int excerptPadding = 14;

int excerptLineHeight()
{
    return QFontMetrics(zoomed(codeFont())).height() + 3;
}

} // namespace

ExcerptView::ExcerptView(Highlighter &highlighter) : m_highlighter(highlighter)
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void ExcerptView::showExcerpt(const QStringList &excerpt, const LineRange &range, const QString &caption,
                              ThemeColor tint)
{
    m_caption = caption;
    m_tint = tint ? tint : range.side == Side::Old ? &Theme::removedLine : &Theme::gap;
    QStringList lines;
    for (const QString &line : excerpt.last(std::min(excerpt.size(), mostExcerptLines)))
        lines.append(QString(VisibleText(line.left(400)).text()).replace(u'\t', "    "_L1));
    if (lines == m_lines && range == m_range)
        return;
    m_lines = lines;
    m_range = range;
    m_colors.clear();
    setAccessibleName(lines.join(u'\n'));
    updateGeometry();
    update();
    m_highlighter.highlight(
        {range.path}, [lines] { return QList<QStringList>{lines}; }, this,
        [this, lines](const Highlighter::Colors &colors) {
            if (lines == m_lines)
                m_colors = colors.runs.first();
            update();
        });
}

int ExcerptView::heightForWidth(int width) const
{
    int height = m_caption.isEmpty() ? 0 : excerptLineHeight();
    for (const QString &line : m_lines) {
        QTextLayout layout(line, zoomed(codeFont()));
        height += layOutWrapped(layout, codeWidth(width), excerptLineHeight());
    }
    return height == 0 ? 0 : height + 2;
}

int ExcerptView::gutterWidth() const
{
    return QFontMetrics(zoomed(codeFont())).horizontalAdvance(QString::number(std::max(m_range.last, 999)))
        + excerptPadding;
}

int ExcerptView::codeWidth(int width) const
{
    return std::max(80, width - gutterWidth() - 2 * excerptPadding);
}

void ExcerptView::paintEvent(QPaintEvent * /*event*/)
{
    const Theme &theme = Theme::current();
    QPainter painter(this);
    painter.setFont(zoomed(codeFont()));
    painter.fillRect(0, 0, width(), 1, theme.divider);
    painter.fillRect(0, height() - 1, width(), 1, theme.divider);
    const int gutter = gutterWidth();

    int top = 1 + (m_caption.isEmpty() ? 0 : excerptLineHeight());
    for (int at = 0; at < m_lines.size(); ++at) {
        QList<QTextLayout::FormatRange> formats;
        for (const SyntaxSpan &span : m_colors.value(at)) {
            formats.append({span.offset, span.length, {}});
            formats.last().format.setForeground(theme.*span.color);
        }
        QTextLayout layout(m_lines[at], zoomed(codeFont()));
        layout.setFormats(formats);
        const int height = layOutWrapped(layout, codeWidth(width()), excerptLineHeight());

        const int number = m_range.last - static_cast<int>(m_lines.size()) + 1 + at;
        if (number >= m_range.first)
            painter.fillRect(0, top, width(), height, theme.*m_tint);
        painter.setPen(theme.faint);
        painter.drawText(QRect(0, top, gutter, excerptLineHeight()), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(number));
        painter.setPen(theme.text);
        layout.draw(&painter, QPointF(gutter + excerptPadding, top));
        top += height;
    }
    if (!m_caption.isEmpty()) {
        const QRect band(0, 1, width(), excerptLineHeight());
        painter.fillRect(band, theme.hover);
        painter.setFont(textFont(0.92, QFont::DemiBold));
        painter.setPen(theme.muted);
        painter.drawText(band.adjusted(12, 0, 0, 0), Qt::AlignVCenter, m_caption);
    }
}

} // namespace proofdeck
