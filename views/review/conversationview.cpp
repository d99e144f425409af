#include "views/review/conversationview.h"

#include "views/review/conversationcards.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace proofdeck {

ConversationView::ConversationView(ConversationModel &model, CardContext &context)
    : RowScroller(context)
    , m_model(model)
{
    setAccessibleName(tr("Conversation"));
    attach(model);
}

void ConversationView::focusComposer()
{
    if (Card *card = revealCard({EntryId::Kind::Composer, 0}))
        card->compose();
}

int ConversationView::estimateHeight(int row) const
{
    return fontMetrics().height() * (m_model.entry(row).kind == EntryId::Kind::Event ? 2 : 7);
}

Card *ConversationView::makeCard(EntryId entry)
{
    return makeConversationCard(context(), entry);
}

QMargins ConversationView::cardMargins(int row) const
{
    constexpr int widestColumn = 860;
    const int side = std::max(16, (viewport()->width() - widestColumn) / 2);
    return {side, row == 0 ? 20 : 10, side, row == m_model.rowCount() - 1 ? 20 : 0};
}

void ConversationView::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    painter.fillRect(event->rect(), Theme::current().window);
    // The card that keys act on.
    for (const auto &[row, rect] : visibleRows()) {
        if (const QRect card = rect.marginsRemoved(cardMargins(row)); cardAt(row) == revealedCard())
            painter.fillRect(card.left() - 8, card.top() + 4, 3, card.height() - 8, Theme::current().accent);
    }
}

void ConversationView::keyPressEvent(QKeyEvent *event)
{
    static const QHash<int, QScrollBar::SliderAction> scrolls{{Qt::Key_J, QScrollBar::SliderSingleStepAdd},
                                                              {Qt::Key_K, QScrollBar::SliderSingleStepSub},
                                                              {Qt::Key_Space, QScrollBar::SliderPageStepAdd},
                                                              {Qt::Key_Home, QScrollBar::SliderToMinimum},
                                                              {Qt::Key_End, QScrollBar::SliderToMaximum}};
    if (scrolls.contains(event->key()))
        verticalScrollBar()->triggerAction(scrolls.value(event->key()));
    else if (event->key() == Qt::Key_C && event->modifiers() == Qt::NoModifier)
        focusComposer();
    else if (event->key() == Qt::Key_Escape)
        setFocus();
    else
        RowScroller::keyPressEvent(event);
}

} // namespace proofdeck
