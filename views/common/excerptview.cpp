#include "views/common/excerptview.h"

#include "views/common/visibletext.h"

#include <QEvent>
#include <QPainter>
#include <QTextLayout>

namespace proofdeck {

namespace {

constexpr qsizetype mostExcerptLines = 8;

int excerptLineHeight()
{
    return QFontMetrics(zoomed(codeFont())).height() + 3;
}

} // namespace

ExcerptView::ExcerptView(Highlighter &highlighter) : m_highlighter(highlighter)
{
    setFixedHeight(0);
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
    fitHeight();
    m_highlighter.highlight(
        {range.path}, [lines] { return QList<QStringList>{lines}; }, this,
        [this, lines](const Highlighter::Colors &colors) {
            if (lines == m_lines)
                m_colors = colors.first();
            update();
        });
}

void ExcerptView::fitHeight()
{
    const int lines = static_cast<int>(m_lines.size()) + (m_caption.isEmpty() ? 0 : 1);
    setFixedHeight(lines == 0 ? 0 : lines * excerptLineHeight() + 2);
    update();
}

void ExcerptView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::FontChange)
        fitHeight();
}

void ExcerptView::paintEvent(QPaintEvent * /*event*/)
{
    const Theme &theme = Theme::current();
    QPainter painter(this);
    painter.setFont(zoomed(codeFont()));
    painter.fillRect(0, 0, width(), 1, theme.divider);
    painter.fillRect(0, height() - 1, width(), 1, theme.divider);
    const int gutter = painter.fontMetrics().horizontalAdvance(QString::number(std::max(m_range.last, 999))) + 14;

    for (int at = 0; at < m_lines.size(); ++at) {
        const int number = m_range.last - static_cast<int>(m_lines.size()) + 1 + at;
        const QRect line(0, 1 + (at + (m_caption.isEmpty() ? 0 : 1)) * excerptLineHeight(), width(),
                         excerptLineHeight());
        if (number >= m_range.first)
            painter.fillRect(line, theme.*m_tint);
        painter.setPen(theme.faint);
        painter.drawText(QRect(0, line.top(), gutter, line.height()), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(number));

        QList<QTextLayout::FormatRange> formats;
        for (const SyntaxSpan &span : m_colors.value(at)) {
            formats.append({span.offset, span.length, {}});
            formats.last().format.setForeground(theme.*span.color);
        }
        QTextLayout layout(m_lines[at], painter.font());
        layout.setFormats(formats);
        layout.beginLayout();
        const QTextLine text = layout.createLine();
        layout.endLayout();
        painter.setPen(theme.text);
        layout.draw(&painter, QPointF(gutter + 14, line.top() + (line.height() - text.height()) / 2));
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
