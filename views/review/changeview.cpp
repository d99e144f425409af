#include "views/review/changeview.h"

#include "models/diff/worddiff.h"
#include "views/widgets/theme.h"
#include "views/widgets/visibletext.h"

#include <QPainter>
#include <QTextLayout>

namespace proofdeck {

namespace {

constexpr int signWidth = 22;

int changeLineHeight()
{
    return QFontMetrics(zoomed(codeFont())).height() + 3;
}

} // namespace

ChangeView::ChangeView()
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void ChangeView::showLines(const QString &caption, const QList<AuthorChange::Line> &lines)
{
    constexpr qsizetype longestLine = 400;
    m_caption = caption;
    m_lines = lines;
    QStringList spoken{caption};
    for (AuthorChange::Line &line : m_lines) {
        const QString start = line.text.size() > longestLine ? line.text.left(longestLine) + u'…' : line.text;
        line.text = QString(VisibleText(start).text()).replace(u'\t', "    "_L1);
        spoken.append(signOf(line.kind) + line.text);
    }

    // A run of removed lines is paired with the added ones that follow it.
    m_words = QList<QList<TextRange>>(m_lines.size());
    for (qsizetype at = 0, removed = 0, added = 0; at < m_lines.size(); ++at) {
        if (m_lines[at].kind != LineKind::Added) {
            removed = m_lines[at].kind == LineKind::Context ? 0 : added > 0 ? 1 : removed + 1;
            added = 0;
        } else if (++added <= removed) {
            const WordDiff words = diffWords(m_lines[at - removed].text, m_lines[at].text);
            m_words[at - removed] = words.removed;
            m_words[at] = words.added;
        }
    }
    setAccessibleName(spoken.join(u'\n'));
    setVisible(!lines.isEmpty());
    updateGeometry();
    update();
}

int ChangeView::heightForWidth(int width) const
{
    int height = changeLineHeight() + 4;
    for (qsizetype at = 0; at < m_lines.size(); ++at) {
        QTextLayout layout;
        height += layOut(layout, at, width);
    }
    return height + 1;
}

void ChangeView::paintEvent(QPaintEvent * /*event*/)
{
    const Theme &theme = Theme::current();
    QPainter painter(this);
    const QRect band(0, 0, width(), changeLineHeight() + 4);
    painter.fillRect(band, theme.raised);
    painter.setFont(textFont(0.92, QFont::DemiBold));
    painter.setPen(theme.muted);
    painter.drawText(band.adjusted(12, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(VisibleText(m_caption).text(), Qt::ElideRight, width() - 24));

    painter.setFont(zoomed(codeFont()));
    const int gutter = gutterWidth();
    int top = band.height();
    for (qsizetype at = 0; at < m_lines.size(); ++at) {
        const AuthorChange::Line &line = m_lines[at];
        QTextLayout layout;
        const int height = layOut(layout, at, width());
        if (line.kind != LineKind::Context)
            painter.fillRect(0, top, width(), height,
                             line.kind == LineKind::Added ? theme.addedLine : theme.removedLine);
        else if (line.isCommented)
            painter.fillRect(0, top, width(), height, theme.gap);
        if (line.isCommented)
            painter.fillRect(0, top, 3, height, theme.accent);
        painter.setPen(theme.faint);
        painter.drawText(QRect(0, top, gutter, changeLineHeight()), Qt::AlignRight | Qt::AlignVCenter,
                         line.number > 0 ? QString::number(line.number) : QString());
        painter.drawText(QRect(gutter, top, signWidth, changeLineHeight()), Qt::AlignCenter, signOf(line.kind));
        painter.setPen(line.kind == LineKind::Context && !line.isCommented ? theme.muted : theme.text);
        layout.draw(&painter, QPointF(gutter + signWidth, top));
        top += height;
    }
    painter.fillRect(0, 0, width(), 1, theme.divider);
    painter.fillRect(0, height() - 1, width(), 1, theme.divider);
}

int ChangeView::gutterWidth() const
{
    const int last = m_lines.isEmpty() ? 0 : std::ranges::max(m_lines, {}, &AuthorChange::Line::number).number;
    return QFontMetrics(zoomed(codeFont())).horizontalAdvance(QString::number(std::max(last, 999))) + 14;
}

int ChangeView::layOut(QTextLayout &layout, qsizetype index, int width) const
{
    const Theme &theme = Theme::current();
    QList<QTextLayout::FormatRange> formats;
    for (const TextRange &word : m_words[index]) {
        formats.append({word.offset, word.length, {}});
        formats.last().format.setBackground(m_lines[index].kind == LineKind::Added ? theme.addedWord
                                                                                   : theme.removedWord);
    }
    layout.setText(m_lines[index].text);
    layout.setFont(zoomed(codeFont()));
    layout.setFormats(formats);
    return layOutWrapped(layout, std::max(80, width - gutterWidth() - signWidth - 12), changeLineHeight());
}

} // namespace proofdeck
