#include "views/widgets/visibletext.h"

#include "models/domain/hiddentext.h"
#include "models/domain/text.h"

#include <QLocale>
#include <QTextLayout>

namespace proofdeck {

VisibleText::VisibleText(const QString &source, bool lacksNewline) : m_sourceLength(static_cast<int>(source.size()))
{
    int end = std::min(m_sourceLength, longestLine);
    if (end < m_sourceLength && source[end].isLowSurrogate())
        --end;
    m_text.reserve(end);
    for (int at = 0; at < end;) {
        const auto hidden = hiddenCharacterAt(source, at);
        if (hidden)
            mark(hidden->name, at, hidden->length);
        else
            m_text += source[at];
        at += hidden ? hidden->length : 1;
    }
    if (const int rest = m_sourceLength - end; rest > 0)
        mark(Tr::tr("%1 more characters; copy the line to get them").arg(QLocale().toString(rest)), end, rest);
    if (lacksNewline)
        mark(Tr::tr("no newline at end of file"), m_sourceLength, 0);
}

int VisibleText::toShown(int sourceOffset) const
{
    int shown = sourceOffset;
    for (const Marker &marker : m_markers) {
        if (marker.sourceOffset >= sourceOffset)
            break;
        shown = marker.offset + marker.length + std::max(0, sourceOffset - marker.sourceOffset - marker.sourceLength);
    }
    return shown;
}

int VisibleText::toSource(int shownOffset) const
{
    int source = shownOffset;
    for (const Marker &marker : m_markers) {
        if (marker.offset >= shownOffset)
            break;
        source = marker.sourceOffset + marker.sourceLength + std::max(0, shownOffset - marker.offset - marker.length);
    }
    return source;
}

void VisibleText::mark(const QString &name, int sourceOffset, int sourceLength)
{
    const QString shown = u'‹' + name + u'›';
    m_markers.append({static_cast<int>(m_text.size()), static_cast<int>(shown.size()), sourceOffset, sourceLength});
    m_text += shown;
}

int layOutWrapped(QTextLayout &layout, int width, int rowHeight)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    int height = 0;
    for (QTextLine row = layout.createLine(); row.isValid(); row = layout.createLine()) {
        row.setLineWidth(width);
        row.setPosition({0, height + (rowHeight - row.height()) / 2});
        height += rowHeight;
    }
    layout.endLayout();
    return height;
}

} // namespace proofdeck
