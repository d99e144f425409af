#pragma once

#include "models/items/conversationmodel.h"
#include "views/discussion/rowscroller.h"

namespace proofdeck {

/// The conversation as a column of cards, ending in a composer.
class ConversationView : public RowScroller
{
    Q_OBJECT

public:
    ConversationView(ConversationModel &model, CardContext &context);

    void focusComposer();

protected:
    int estimateHeight(int row) const override;
    std::optional<EntryId> cardAt(int row) const override { return m_model.entry(row); }
    int rowOfCard(EntryId entry) const override { return m_model.rowOf(entry); }
    Card *makeCard(EntryId entry) override;
    QMargins cardMargins(int row) const override;

    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    ConversationModel &m_model;
};

} // namespace proofdeck
