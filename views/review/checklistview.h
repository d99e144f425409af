#pragma once

#include "models/items/checklistmodel.h"
#include "views/discussion/rowscroller.h"

namespace proofdeck {

/// The checklist as a column of cards, one of which the keys act on.
class ChecklistView : public RowScroller
{
    Q_OBJECT

public:
    ChecklistView(ChecklistModel &model, CardContext &context);

    /// The card that has the focus, else the one that was gone to, else the first. Absent without any.
    [[nodiscard]] std::optional<qint64> currentThread() const;
    /// Brings its top into view, and gives its card.
    Card *goTo(qint64 threadId);

signals:
    void doneToggled(qint64 threadId);
    void raiseRequested(qint64 threadId);
    void opinionRequested(qint64 threadId);

protected:
    int estimateHeight(int row) const override;
    std::optional<EntryId> cardAt(int row) const override;
    int rowOfCard(EntryId entry) const override { return m_model.rowOf(entry.id); }
    Card *makeCard(EntryId entry) override;
    QMargins cardMargins(int row) const override;

    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    ChecklistModel &m_model;
};

} // namespace proofdeck
