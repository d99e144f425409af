#include "views/review/checklistview.h"

#include "views/review/checklistcard.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace proofdeck {

ChecklistView::ChecklistView(ChecklistModel &model, CardContext &context) : RowScroller(context), m_model(model)
{
    setAccessibleName(tr("Checklist"));
    attach(model);
}

std::optional<qint64> ChecklistView::currentThread() const
{
    for (const auto &entry : {focusedCard(), revealedCard()}) {
        if (entry && m_model.rowOf(entry->id) >= 0)
            return entry->id;
    }
    return m_model.rowCount() > 0 ? std::optional(m_model.items().first().threadId) : std::nullopt;
}

Card *ChecklistView::goTo(qint64 threadId)
{
    setFocus();
    Card *card = revealCard({EntryId::Kind::Thread, threadId});
    viewport()->update();
    return card;
}

int ChecklistView::estimateHeight(int row) const
{
    return fontMetrics().height() * (m_model.items().at(row).isDone ? 3 : 18);
}

std::optional<EntryId> ChecklistView::cardAt(int row) const
{
    return EntryId{EntryId::Kind::Thread, m_model.items().at(row).threadId};
}

Card *ChecklistView::makeCard(EntryId entry)
{
    auto *card = new ChecklistCard(context(), m_model, entry.id);
    connect(card, &ChecklistCard::doneToggled, this, [this, entry] { emit doneToggled(entry.id); });
    connect(card, &ChecklistCard::raiseRequested, this, [this, entry] { emit raiseRequested(entry.id); });
    connect(card, &ChecklistCard::opinionRequested, this, [this, entry] { emit opinionRequested(entry.id); });
    return card;
}

QMargins ChecklistView::cardMargins(int row) const
{
    constexpr int widestColumn = 980;
    const int side = std::max(16, (viewport()->width() - widestColumn) / 2);
    return {side, row == 0 ? 16 : 10, side, row == m_model.rowCount() - 1 ? 20 : 0};
}

void ChecklistView::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    painter.fillRect(event->rect(), Theme::current().window);
    for (const auto &[row, rect] : visibleRows()) {
        if (const QRect card = rect.marginsRemoved(cardMargins(row)); cardAt(row)->id == currentThread())
            painter.fillRect(card.left() - 8, card.top() + 4, 3, card.height() - 8, Theme::current().accent);
    }
}

void ChecklistView::keyPressEvent(QKeyEvent *event)
{
    const auto current = currentThread();
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (current && isReturn && hasFocus())
        emit context().actions().revealRequested({EntryId::Kind::Thread, *current});
    else if (event->key() == Qt::Key_Space)
        verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd);
    else if (current && event->key() == Qt::Key_Escape)
        goTo(*current);
    else
        RowScroller::keyPressEvent(event);
}

} // namespace proofdeck
