#include "views/code/resultlist.h"

#include "views/widgets/icons.h"
#include "views/widgets/visibletext.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace proofdeck {

namespace {

class ResultDelegate : public QStyledItemDelegate
{
public:
    ResultDelegate(const CodeResultModel &model, QObject *parent) : QStyledItemDelegate(parent), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {100, option.fontMetrics.height() + 7};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        const CodeResult &result = m_model.result(index.row());
        QRect area = option.rect.adjusted(12, 0, -8, 0);
        painter->save();
        if (result.kind == CodeResult::Kind::Heading) {
            painter->fillRect(option.rect, theme.raised);
            drawPart(*painter, area, result.text, textFont(0.92, QFont::DemiBold), theme.text);
        } else if (result.kind == CodeResult::Kind::File) {
            drawPart(*painter, area, result.text, textFont(0.92, QFont::Medium), theme.muted, Qt::ElideLeft);
        } else {
            paintSelection(*painter, option);
            paintPlace(*painter, area, result);
        }
        painter->restore();
    }

private:
    /// At the left of `area`, and takes that much off it.
    static void drawPart(QPainter &painter, QRect &area, const QString &text, const QFont &font, const QColor &color,
                         Qt::TextElideMode mode = Qt::ElideRight)
    {
        painter.setFont(font);
        painter.setPen(color);
        const QString whole = VisibleText(text).text();
        const QString shown = painter.fontMetrics().elidedText(whole, mode, area.width());
        painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine, shown);
        area.setLeft(shown == whole ? area.left() + painter.fontMetrics().horizontalAdvance(shown) : area.right());
    }

    static void paintSelection(QPainter &painter, const QStyleOptionViewItem &option)
    {
        if (!(option.state & (QStyle::State_Selected | QStyle::State_MouseOver)))
            return;
        const Theme &theme = Theme::current();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(option.state & QStyle::State_HasFocus ? QPen(theme.link) : QPen(Qt::NoPen));
        painter.setBrush(option.state & QStyle::State_Selected ? theme.accentSoft : theme.hover);
        painter.drawRoundedRect(QRectF(option.rect).adjusted(6.5, 0.5, -2.5, -0.5), 5, 5);
    }

    static void paintPlace(QPainter &painter, QRect area, const CodeResult &result)
    {
        const Theme &theme = Theme::current();
        const QRect mark(area.left(), area.top(), 14, area.height());
        if (result.mark == CodeResult::Mark::Added)
            paintIcon(painter, mark, u"plus"_s, theme.success, 13);
        else if (result.mark == CodeResult::Mark::Removed)
            paintIcon(painter, mark, u"minus"_s, theme.danger, 13);
        else if (result.mark == CodeResult::Mark::Altered)
            paintIcon(painter, mark, u"pencil"_s, theme.warning, 12);
        area.setLeft(mark.right() + 2);

        QFont bold = codeFont();
        bold.setWeight(QFont::Bold);
        const auto [offset, length] = result.match;
        drawPart(painter, area, QString::number(result.place.last).rightJustified(4) + u' ', codeFont(), theme.faint);
        drawPart(painter, area, result.text.left(offset), codeFont(), theme.text);
        drawPart(painter, area, result.text.mid(offset, length), bold, theme.link);
        drawPart(painter, area, result.text.mid(offset + length), codeFont(), theme.text);
    }

    const CodeResultModel &m_model;
};

} // namespace

ResultList::ResultList()
{
    setAccessibleName(tr("Places in the code"));
    setModel(&m_results);
    setItemDelegate(new ResultDelegate(m_results, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::doubleClicked, this, &ResultList::openCurrent);
}

void ResultList::showRows(const QList<CodeResult> &rows, int current)
{
    const QSignalBlocker blocker(this);
    m_results.setRows(rows);
    scrollToTop();
    setCurrentIndex(m_results.index(current));
}

void ResultList::step(int direction)
{
    const int row = m_results.stepPlace(currentIndex().row(), direction);
    if (row >= 0)
        setCurrentIndex(m_results.index(row));
    // The headings above the first place come into view with it.
    if (direction < 0 && m_results.stepPlace(currentIndex().row(), -1) < 0)
        scrollToTop();
}

void ResultList::openCurrent()
{
    if (currentIndex().isValid())
        emit placeOpened(LineRange(m_results.result(currentIndex().row()).place));
}

void ResultList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QListView::currentChanged(current, previous);
    if (current.isValid() && m_results.result(current.row()).kind == CodeResult::Kind::Place)
        emit placeSelected(m_results.result(current.row()).place);
}

void ResultList::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        openCurrent();
    else if (key == Qt::Key_Down || key == Qt::Key_J)
        step(1);
    else if (key == Qt::Key_Up || key == Qt::Key_K)
        step(-1);
    else if (event->text().isEmpty())
        QListView::keyPressEvent(event);
    else
        event->ignore();
}

} // namespace proofdeck
