#include "views/checks/logview.h"

#include "views/widgets/icons.h"
#include "views/widgets/theme.h"
#include "views/widgets/visibletext.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextLayout>

namespace proofdeck {

namespace {

constexpr int foldColumnWidth = 22;

int logLineHeight()
{
    return QFontMetrics(zoomed(codeFont())).height() + 3;
}

QList<QTextLayout::FormatRange> logFormats(const LogLine &line, const VisibleText &text, const QString &sought)
{
    // In the order of `LogLine::Color`.
    static constexpr std::array<ThemeColor, 8> colors{&Theme::muted, &Theme::danger, &Theme::success, &Theme::warning,
                                                      &Theme::link,  &Theme::merged, &Theme::type,    &Theme::text};
    const Theme &theme = Theme::current();
    QList<QTextLayout::FormatRange> formats;
    const auto add = [&](qsizetype offset, qsizetype length) -> QTextCharFormat & {
        const int start = text.toShown(static_cast<int>(offset));
        formats.append({start, text.toShown(static_cast<int>(offset + length)) - start, {}});
        return formats.last().format;
    };
    for (const LogLine::Style &style : line.styles) {
        QTextCharFormat &format = add(style.range.offset, style.range.length);
        format.setForeground(theme.*colors.at(static_cast<size_t>(style.color)));
        format.setFontWeight(style.isBold ? QFont::Bold : QFont::Normal);
    }
    for (qsizetype at = 0; !sought.isEmpty() && (at = line.text.indexOf(sought, at, Qt::CaseInsensitive)) >= 0;
         at += sought.size())
        add(at, sought.size()).setBackground(theme.match);
    return formats;
}

} // namespace

LogView::LogView()
{
    setAccessibleName(tr("Log"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
}

void LogView::openLog(const JobLogPtr &log)
{
    m_log = log;
    m_folds = {};
    m_folds.setLog(*log);
    m_widest = 0;
    horizontalScrollBar()->setValue(0);
    fitScrollBars();
    if (log->firstError())
        showLine(*log->firstError());
    else
        moveCursor(m_folds.rowCount() - 1, false);
    m_owesCentering = !isVisible();
}

void LogView::updateLog(const JobLogPtr &log)
{
    QScrollBar &bar = *verticalScrollBar();
    const bool isAtEnd = bar.value() == bar.maximum();
    const int top = m_folds.lineAt(bar.value());
    m_log = log;
    m_folds.setLog(*log);
    fitScrollBars();
    m_cursor = std::clamp(m_cursor, 0, std::max(0, log->lineCount() - 1));
    m_anchor = std::min(m_anchor, log->lineCount() - 1);
    bar.setValue(isAtEnd ? bar.maximum() : m_folds.rowOf(top));
    viewport()->update();
}

void LogView::showLine(int line)
{
    m_folds.setFolded(line, false);
    fitScrollBars();
    const int row = m_folds.rowOf(line);
    if (const int top = verticalScrollBar()->value(); row < top || row >= top + rowsInView() - 3)
        verticalScrollBar()->setValue(row - rowsInView() / 3);
    moveCursor(row, false);
    m_owesCentering = !isVisible();
}

void LogView::setSought(const QString &text)
{
    m_sought = text;
    viewport()->update();
}

QStringList LogView::visibleTexts() const
{
    QStringList texts;
    for (const auto &[number, line] : visibleLines())
        texts.append(line.text);
    return texts;
}

void LogView::paintEvent(QPaintEvent * /*event*/)
{
    if (std::exchange(m_owesCentering, false))
        verticalScrollBar()->setValue(m_folds.rowOf(m_cursor) - rowsInView() / 3);
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), Theme::current().surface);
    const int widest = m_widest;
    QRect rect(0, 0, viewport()->width(), logLineHeight());
    for (const auto &[number, line] : visibleLines()) {
        paintLine(painter, rect, number, line);
        rect.translate(0, rect.height());
    }
    if (m_widest != widest)
        QMetaObject::invokeMethod(this, &LogView::fitScrollBars, Qt::QueuedConnection);
}

void LogView::resizeEvent(QResizeEvent * /*event*/)
{
    fitScrollBars();
}

void LogView::changeEvent(QEvent *event)
{
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        fitScrollBars();
}

void LogView::keyPressEvent(QKeyEvent *event)
{
    const int row = m_folds.rowOf(m_cursor);
    const QHash<int, int> targets{{Qt::Key_J, row + 1},
                                  {Qt::Key_Down, row + 1},
                                  {Qt::Key_K, row - 1},
                                  {Qt::Key_Up, row - 1},
                                  {Qt::Key_PageDown, row + rowsInView()},
                                  {Qt::Key_Space, row + rowsInView()},
                                  {Qt::Key_PageUp, row - rowsInView()},
                                  {Qt::Key_Home, 0},
                                  {Qt::Key_End, m_folds.rowCount() - 1}};
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (targets.contains(event->key()))
        moveCursor(targets.value(event->key()), event->modifiers() & Qt::ShiftModifier);
    else if (event->matches(QKeySequence::Copy))
        copy();
    else if (!isReturn)
        QAbstractScrollArea::keyPressEvent(event);
    else if (!toggleGroup())
        emit lineActivated(m_cursor);
}

void LogView::mousePressEvent(QMouseEvent *event)
{
    const bool extends = event->modifiers() & Qt::ShiftModifier;
    if (event->button() != Qt::LeftButton || rowAt(event->pos().y()) >= m_folds.rowCount())
        return;
    moveCursor(rowAt(event->pos().y()), extends);
    if (!extends)
        std::ignore = toggleGroup();
}

void LogView::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons() & Qt::LeftButton)
        moveCursor(rowAt(event->pos().y()), true);
}

void LogView::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    if (!toggleGroup())
        emit lineActivated(m_cursor);
}

int LogView::rowsInView() const
{
    return std::max(1, viewport()->height() / logLineHeight());
}

int LogView::gutterWidth() const
{
    const QString widest = QString::number(std::max(999, m_log ? m_log->lineCount() : 0));
    return QFontMetrics(zoomed(codeFont())).horizontalAdvance(widest) + 12 + foldColumnWidth;
}

int LogView::rowAt(int y) const
{
    return verticalScrollBar()->value() + (y < 0 ? -1 : y / logLineHeight());
}

QList<std::pair<int, LogLine>> LogView::visibleLines() const
{
    QList<std::pair<int, LogLine>> lines;
    const int end = std::min(m_folds.rowCount(), verticalScrollBar()->value() + rowsInView() + 1);
    for (int row = verticalScrollBar()->value(); row < end;) {
        // One read for the rows that no fold parts.
        const int first = m_folds.lineAt(row);
        int count = 1;
        while (row + count < end && m_folds.lineAt(row + count) == first + count)
            ++count;
        for (int number = first; const LogLine &line : m_log->lines(first, count))
            lines.append({number++, line});
        row += count;
    }
    return lines;
}

void LogView::paintLine(QPainter &painter, const QRect &rect, int number, const LogLine &line)
{
    const Theme &theme = Theme::current();
    const bool isSelected = number >= std::min(m_anchor, m_cursor) && number <= std::max(m_anchor, m_cursor);
    if (line.kind == LogLine::Kind::Error || number == m_log->firstError())
        painter.fillRect(rect, theme.dangerSoft);
    else if (line.kind == LogLine::Kind::Warning)
        painter.fillRect(rect, theme.warningSoft);
    else if (isSelected)
        painter.fillRect(rect, theme.accentSoft);
    if (isSelected)
        painter.fillRect(rect.left(), rect.top(), 3, rect.height(), hasFocus() ? theme.accent : theme.faint);

    QFont font = zoomed(codeFont());
    const int gutter = gutterWidth();
    painter.setFont(font);
    painter.setPen(theme.faint);
    painter.drawText(QRect(0, rect.top(), gutter - foldColumnWidth, rect.height()), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(number + 1));
    if (const JobLog::Group *group = m_folds.groupAt(number); group && group->begin == number) {
        paintIcon(painter, {gutter - foldColumnWidth, rect.top(), foldColumnWidth, rect.height()},
                  m_folds.isFolded(*group) ? u"chevron-right"_s : u"chevron-down"_s, theme.muted, 14);
        font.setWeight(QFont::DemiBold);
    }

    const VisibleText text(line.text);
    QTextLayout layout(text.text(), font);
    QTextOption option(Qt::AlignLeft);
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    option.setTabStopDistance(8 * QFontMetricsF(font).horizontalAdvance(u' '));
    layout.setTextOption(option);
    layout.setFormats(logFormats(line, text, m_sought));
    layout.beginLayout();
    const QTextLine laidOut = layout.createLine();
    layout.endLayout();
    m_widest = std::max(m_widest, qCeil(laidOut.naturalTextWidth()));
    painter.setPen(theme.text);
    painter.setClipRect(rect.adjusted(gutter, 0, 0, 0));
    layout.draw(&painter,
                {qreal(gutter - horizontalScrollBar()->value()), rect.top() + (rect.height() - laidOut.height()) / 2});
    painter.setClipping(false);
}

void LogView::fitScrollBars()
{
    verticalScrollBar()->setRange(0, std::max(0, m_folds.rowCount() - rowsInView()));
    verticalScrollBar()->setPageStep(rowsInView());
    horizontalScrollBar()->setRange(0, std::max(0, m_widest + gutterWidth() + 12 - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setSingleStep(2 * logLineHeight());
    viewport()->update();
}

void LogView::moveCursor(int row, bool extends)
{
    row = std::clamp(row, 0, std::max(0, m_folds.rowCount() - 1));
    m_cursor = m_folds.lineAt(row);
    m_anchor = extends ? m_anchor : m_cursor;
    verticalScrollBar()->setValue(std::clamp(verticalScrollBar()->value(), row - rowsInView() + 1, row));
    viewport()->update();
}

bool LogView::toggleGroup()
{
    const JobLog::Group *group = m_folds.groupAt(m_cursor);
    if (!group || group->begin != m_cursor)
        return false;
    m_folds.setFolded(m_cursor, !m_folds.isFolded(*group));
    fitScrollBars();
    return true;
}

void LogView::copy()
{
    constexpr int mostCopied = 20'000;
    const int first = std::min(m_anchor, m_cursor);
    const int count = std::max(m_anchor, m_cursor) - first + 1;
    if (count > mostCopied) {
        emit noted(tr("Up to %1 lines can be copied. “proofdeck-cli checks --log” prints all of a log.")
                       .arg(QLocale().toString(mostCopied)));
        return;
    }
    QStringList texts;
    for (const LogLine &line : m_log->lines(first, count))
        texts.append(line.text);
    QGuiApplication::clipboard()->setText(texts.join(u'\n'));
}

} // namespace proofdeck
