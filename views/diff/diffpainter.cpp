#include "views/diff/diffpainter.h"

#include "models/diff/filenotice.h"
#include "views/widgets/icons.h"

namespace proofdeck {

namespace {

constexpr int leftMiddle = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine;
constexpr int rightMiddle = Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine;

/// Draws at the left of `area`, shortened to fit, and takes that much off it.
void drawFromLeft(QPainter &painter, QRect &area, const QString &text, const QColor &color, Qt::TextElideMode mode)
{
    const QString shown = painter.fontMetrics().elidedText(VisibleText(text).text(), mode, area.width());
    painter.setPen(color);
    painter.drawText(area, leftMiddle, shown);
    area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(shown));
}

void drawRounded(QPainter &painter, const QRectF &rect, qreal radius, const QColor &fill, const QPen &pen = Qt::NoPen)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    painter.setBrush(fill);
    const qreal inset = pen.style() == Qt::NoPen ? 0 : 0.5;
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void drawChip(QPainter &painter, const QRect &rect, const Chip &chip)
{
    painter.setRenderHint(QPainter::Antialiasing);
    paintChip(painter, rect, chip);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

QRect fileBox(const QRect &row)
{
    return DiffMetrics::inner(row).adjusted(-1, 0, 1, 0);
}

} // namespace

std::pair<QString, ThemeColor> statusIcon(FileStatus status)
{
    switch (status) {
    case FileStatus::Added:
        return {u"file-added"_s, &Theme::success};
    case FileStatus::Deleted:
        return {u"file-deleted"_s, &Theme::danger};
    case FileStatus::Renamed:
    case FileStatus::Copied:
        return {u"file-renamed"_s, &Theme::merged};
    case FileStatus::Unchanged:
        return {u"file-plain"_s, &Theme::muted};
    case FileStatus::Modified:
        break;
    }
    return {u"file-modified"_s, &Theme::warning};
}

QString gapText(const FileDiff &file, int gap)
{
    const int hidden = hiddenLines(file, gap);
    return hidden < 0 ? Tr::tr("Rest of the file") : Tr::tr("%n unchanged lines", nullptr, int(hidden));
}

QRect paintCounts(QPainter &painter, QRect area, int additions, int deletions)
{
    const auto draw = [&](QChar sign, int count, const QColor &color) {
        if (count == 0)
            return;
        const QString text = sign + QString::number(count);
        painter.setPen(color);
        painter.drawText(area, rightMiddle, text);
        area.setRight(area.right() - painter.fontMetrics().horizontalAdvance(text) - 5);
    };
    draw(u'−', deletions, Theme::current().danger);
    draw(u'+', additions, Theme::current().success);
    return area;
}

DiffPainter::DiffPainter(QPaintDevice *device, DiffScene &scene)
    : m_painter(device)
    , m_scene(scene)
    , m_model(scene.model)
{
}

void DiffPainter::paintBackground(const QRect &area)
{
    m_painter.fillRect(area, m_theme.window);
}

void DiffPainter::paintRow(int row, const QRect &rect)
{
    const DiffRow &at = m_model.row(row);
    const int fileIndex = m_model.fileIndexAt(row);
    const FileDiff &file = *m_model.fileAt(row);
    const QRect inner = DiffMetrics::inner(rect);
    if (at.kind == DiffRow::Kind::FileHeader || at.kind == DiffRow::Kind::FileEnd) {
        paintBackground(rect);
    } else {
        // Filling the whole width more than once takes a third of a frame.
        for (const QRect &margin : QRegion(rect) - inner) {
            paintBackground(margin);
            m_painter.fillRect(margin & fileBox(rect), m_theme.border);
        }
        if (at.kind != DiffRow::Kind::Line)
            m_painter.fillRect(inner, at.kind == DiffRow::Kind::Card ? m_theme.raised : m_theme.surface);
    }
    switch (at.kind) {
    case DiffRow::Kind::FileHeader:
        paintHeader(fileIndex, m_scene.metrics.headerBar(rect), false);
        break;
    case DiffRow::Kind::Notice:
        paintNotice(file, inner);
        break;
    case DiffRow::Kind::Picture:
        paintPictures(m_painter, inner, file, m_scene.pictures.value(&file));
        break;
    case DiffRow::Kind::Gap:
        paintGap(file, at.item, rect);
        break;
    case DiffRow::Kind::Line:
        if (m_model.isSplitAt(row)) {
            m_painter.fillRect(inner.center().x() - 1, inner.top(), 3, inner.height(), m_theme.divider);
            paintLine(row, rect, Side::Old);
            paintLine(row, rect, Side::New);
        } else {
            paintLine(row, rect, at.sideNearest(Side::New));
        }
        break;
    case DiffRow::Kind::Card:
        if (row == m_scene.selection.cursor.row)
            paintCursor(inner);
        break;
    case DiffRow::Kind::FileEnd:
        paintFileEnd(fileIndex, rect);
        break;
    }
}

void DiffPainter::paintStickyHeader(int file, const QRect &bar)
{
    paintHeader(file, bar, true);
}

void DiffPainter::paintHeader(int file, const QRect &bar, bool isStuck)
{
    const FileDiff &diff = *m_model.diff().files()[file];
    const bool isCollapsed = m_model.isCollapsed(file);
    const QRect box = fileBox(bar);
    // Corners that should be square are drawn outside the clip.
    m_painter.setClipRect(box);
    drawRounded(m_painter, box.adjusted(0, isStuck ? -20 : 0, 0, isCollapsed ? 0 : 20), DiffMetrics::corner,
                isUnderMouse(box) ? m_theme.hover : m_theme.raised, m_theme.border);
    m_painter.setClipping(false);
    if (!isCollapsed)
        m_painter.fillRect(box.left(), box.bottom(), box.width(), 1, m_theme.border);

    QRect area = box.adjusted(8, 0, -12, 0);
    const bool hasCursor = m_scene.selection.cursor.row == m_model.headerRow(file);
    paintIcon(m_painter, {area.left(), area.top(), 20, area.height()},
              isCollapsed ? u"chevron-right"_s : u"chevron-down"_s, hasCursor ? m_theme.link : m_theme.muted);
    if (hasCursor)
        paintCursor(box.adjusted(1, DiffMetrics::corner, 0, -DiffMetrics::corner));
    const auto [iconName, iconColor] = statusIcon(diff.isListing ? FileStatus::Unchanged : diff.status);
    paintIcon(m_painter, {area.left() + 22, area.top(), 20, area.height()}, iconName, m_theme.*iconColor);
    area.setLeft(area.left() + 48);

    paintFileName(diff, paintFileMarks(file, area, bar).adjusted(0, 0, -8, 0));
}

QRect DiffPainter::paintFileMarks(int file, QRect area, const QRect &bar)
{
    const FileDiff &diff = *m_model.diff().files()[file];
    if (m_model.takesViewedMark(file)) {
        const QRect button = DiffMetrics::viewedButton(bar);
        const bool isViewed = m_model.isViewed(file);
        drawRounded(m_painter, button, 5, isViewed || isUnderMouse(button) ? m_theme.accentSoft : m_theme.surface,
                    isViewed ? m_theme.selection : m_theme.border);
        paintIcon(m_painter, {button.left() + 6, button.top(), 16, button.height()},
                  isViewed ? u"task-done"_s : u"task-open"_s, isViewed ? m_theme.link : m_theme.muted, 14);
        m_painter.setFont(textFont(0.95));
        m_painter.setPen(isViewed ? m_theme.link : m_theme.muted);
        m_painter.drawText(button.adjusted(26, 0, 0, 0), leftMiddle, Tr::tr("Viewed"));
        area.setRight(button.left() - 12);
    }
    m_painter.setFont(textFont(0.95, QFont::Medium));
    area = paintCounts(m_painter, area, diff.additions, diff.deletions).adjusted(0, 0, -8, 0);

    QList<Chip> chips;
    const auto isThread = [](const Pin &pin) { return pin.entry.kind == EntryId::Kind::Thread; };
    if (const qsizetype pins = std::ranges::count_if(m_model.pinsIn(file), isThread); pins > 0)
        chips.append({QString::number(pins), u"comment"_s});
    if (m_scene.findings.hiddenCharacters.contains(file))
        chips.append({Tr::tr("Invisible characters"), u"warning"_s, &Theme::warning, &Theme::warningSoft});
    if (const QString encoding = encodingLabel(diff); !encoding.isEmpty())
        chips.append({encoding, {}, &Theme::muted, &Theme::hover});
    if (m_scene.onlyFormatted.contains(diff.path))
        chips.append({Tr::tr("Only formatting"), {}, &Theme::muted, &Theme::hover});
    if (diff.status == FileStatus::Unchanged)
        chips.append({Tr::tr("Not changed"), {}, &Theme::muted, &Theme::hover});
    if (m_model.isGenerated(file))
        chips.append({Tr::tr("Generated"), {}, &Theme::muted, &Theme::hover});
    for (const Chip &chip : std::as_const(chips)) {
        const QSize size = chipSize(chip);
        drawChip(m_painter, {QPoint(area.right() - size.width(), area.center().y() - size.height() / 2), size}, chip);
        area.setRight(area.right() - size.width() - 10);
    }
    return area;
}

void DiffPainter::paintFileName(const FileDiff &file, QRect area)
{
    const qsizetype slash = file.path.lastIndexOf(u'/') + 1;
    const QString name = file.path.sliced(slash);
    const QString lead = (file.oldPath == file.path ? QString() : file.oldPath + u"  →  "_s) + file.path.first(slash);
    const QFont nameFont = textFont(1, QFont::DemiBold);

    QRect leadArea =
        area.adjusted(0, 0, -std::min(area.width(), QFontMetrics(nameFont).horizontalAdvance(name) + 2), 0);
    m_painter.setFont(textFont());
    drawFromLeft(m_painter, leadArea, lead, m_theme.muted, Qt::ElideLeft);
    area.setLeft(leadArea.left());
    m_painter.setFont(nameFont);
    drawFromLeft(m_painter, area, name, m_theme.text, Qt::ElideMiddle);
    area.setLeft(area.left() + 14);
    m_painter.setFont(textFont());
    drawFromLeft(m_painter, area, file.subject, m_theme.muted, Qt::ElideRight);
}

void DiffPainter::paintFileEnd(int file, const QRect &rect)
{
    if (m_model.isCollapsed(file))
        return;
    QRect cap = fileBox(rect);
    cap.setHeight(DiffMetrics::corner);
    m_painter.setClipRect(cap);
    drawRounded(m_painter, cap.adjusted(0, -20, 0, 0), DiffMetrics::corner, m_theme.surface, m_theme.border);
    m_painter.setClipping(false);
}

void DiffPainter::paintNotice(const FileDiff &file, const QRect &rect)
{
    QRect area = rect.adjusted(16, 4, -16, 0);
    m_painter.setFont(textFont());
    drawFromLeft(m_painter, area, fileNotice(file), m_theme.muted, Qt::ElideRight);
}

void DiffPainter::paintGap(const FileDiff &file, int gap, const QRect &rect)
{
    m_painter.fillRect(DiffMetrics::inner(rect), m_theme.gap);
    const auto buttons = m_scene.metrics.gapButtons(file, gap, rect, m_model.isSplit());
    for (const auto &button : m_model.hasFiles() ? buttons : decltype(buttons)()) {
        if (isUnderMouse(button.rect))
            m_painter.fillRect(button.rect, m_theme.accentSoft);
        if (!button.icon.isEmpty())
            paintIcon(m_painter, button.rect, button.icon, m_theme.link);
    }
    QRect area = buttons.last().rect.adjusted(m_scene.metrics.lineHeight + 2, 0, -8, 0);
    m_painter.setFont(textFont(0.92));
    drawFromLeft(m_painter, area, gapText(file, gap), m_theme.muted, Qt::ElideRight);
    if (hiddenLines(file, gap) > 0) {
        area.setLeft(area.left() + 16);
        m_painter.setFont(m_scene.metrics.font);
        drawFromLeft(m_painter, area, file.hunks[gap].section, m_theme.faint, Qt::ElideRight);
    }
}

void DiffPainter::paintLine(int row, const QRect &rect, Side side)
{
    const DiffMetrics::Pane pane = m_scene.pane(row, rect, side);
    const DiffSelection &selection = m_scene.selection;
    const int index = m_model.row(row).index(side);
    const Side chosen = row == selection.cursor.row ? m_model.row(row).sideNearest(selection.side) : selection.side;
    const bool isSelected = selection.covers(row) && (!m_model.isSplitAt(row) || side == chosen);
    if (index < 0) {
        m_painter.fillRect(pane.all, m_theme.raised);
        return;
    }

    const DiffLine &line = m_model.fileAt(row)->lines[index];
    m_painter.fillRect(pane.all,
                       m_scene.moveAt(row, side)            ? m_theme.mergedSoft
                           : line.kind == LineKind::Added   ? m_theme.addedLine
                           : line.kind == LineKind::Removed ? m_theme.removedLine
                           : line.isExpanded                ? m_theme.raised
                                                            : m_theme.surface);
    // A deeper shade of the line's own colour, since a blue wash would muddy red and green.
    if (isSelected && !selection.hasText() && !m_scene.moveAt(row, side))
        m_painter.fillRect(pane.all,
                           line.kind == LineKind::Added         ? m_theme.addedGutter
                               : line.kind == LineKind::Removed ? m_theme.removedGutter
                                                                : m_theme.accentSoft);
    const auto [link, chip] = m_scene.moveLink(row, rect, side);
    paintGutter(row, pane, line, isSelected, link.intersects(pane.sign));
    paintCode(row, rect, side);
    if (link.isValid())
        drawChip(m_painter, link, chip);
    if (isSelected)
        paintCursor(pane.all);
}

void DiffPainter::paintGutter(int row, const DiffMetrics::Pane &pane, const DiffLine &line, bool isSelected,
                              bool isSignCovered)
{
    const bool isAdded = line.kind == LineKind::Added;
    const int lineHeight = m_scene.metrics.lineHeight;
    m_painter.setFont(m_scene.metrics.font);
    for (const Side side : {Side::Old, Side::New}) {
        const QRect cell = side == Side::Old ? pane.oldNumber : pane.newNumber;
        const bool isChosen = isSelected && side == m_model.row(row).sideNearest(m_scene.selection.side);
        if (isChosen || line.kind != LineKind::Context)
            m_painter.fillRect(cell,
                               isChosen      ? m_theme.selection
                                   : isAdded ? m_theme.addedGutter
                                             : m_theme.removedGutter);
        if (cell.isEmpty() || line.number(side) == 0)
            continue;
        m_painter.setPen(isChosen ? m_theme.text : line.kind == LineKind::Context ? m_theme.faint : m_theme.muted);
        m_painter.drawText(QRect(cell.left(), cell.top(), cell.width() - 8, lineHeight), rightMiddle,
                           QString::number(line.number(side)));
    }

    const QRect sign(pane.sign.topLeft(), QSize(pane.sign.width(), lineHeight));
    if (m_scene.takesComments && isUnderMouse(pane.all) && !isSignCovered) {
        drawRounded(m_painter, sign.adjusted(2, 1, -2, -1), 5,
                    isUnderMouse(pane.sign) ? m_theme.accentHover : m_theme.accent);
        paintIcon(m_painter, sign, u"plus"_s, m_theme.onAccent, 14);
    } else if (line.kind != LineKind::Context && !isSignCovered) {
        m_painter.setPen(isAdded ? m_theme.success : m_theme.danger);
        m_painter.drawText(sign, Qt::AlignCenter, isAdded ? u"+"_s : u"−"_s);
    }
}

void DiffPainter::paintCode(int row, const QRect &rect, Side side)
{
    const QRect area = m_scene.pane(row, rect, side).text;
    const QPoint origin = area.topLeft() - QPoint(m_scene.scrollX, 0);
    const LineLayout &layout = m_scene.layout(row, rect, side);
    const FilePtr &file = m_model.fileAt(row);
    const int index = m_model.row(row).index(side);
    const bool isAdded = file->lines[index].kind == LineKind::Added;

    m_painter.setClipRect(area.adjusted(-1, 0, 6, 0));
    for (const TextRange &word : m_scene.moveAt(row, side) ? QList<TextRange>() : layout.changedWords()) {
        for (const QRectF &part : layout.rectsOf(word))
            drawRounded(m_painter, part.translated(origin).adjusted(-1, 1, 1, -1), 3,
                        isAdded ? m_theme.addedWord : m_theme.removedWord);
    }
    QList<TextRange> matches;
    const SearchResult &search = m_scene.search;
    if (const int fileIndex = m_model.fileIndexAt(row); search.files.value(fileIndex) == file) {
        for (const SearchMatch &match : search.matchesIn(fileIndex, index)) {
            if (match.range.offset > VisibleText::longestLine)
                break;
            matches.append(match.range);
            const bool isCurrent = &match - search.matches.data() == m_scene.currentMatch;
            for (const QRectF &part : layout.rectsOf(match.range))
                drawRounded(m_painter, part.translated(origin).adjusted(-1, 1, 1, -1), 3, m_theme.match,
                            isCurrent ? QPen(m_theme.warning, 1.5) : QPen(Qt::NoPen));
        }
    }
    if (!m_model.isSplitAt(row) || side == m_scene.selection.side) {
        for (const QRectF &part : layout.rectsOf(m_scene.selection.textIn(row, layout.length())))
            m_painter.fillRect(part.translated(origin), m_theme.selection);
    }
    m_painter.setPen(m_theme.text);
    layout.draw(m_painter, origin, matches);
    m_painter.setClipping(false);
}

void DiffPainter::paintCursor(const QRect &area)
{
    m_painter.fillRect(area.left(), area.top(), 3, area.height(), m_theme.accent);
}

} // namespace proofdeck
