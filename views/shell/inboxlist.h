#pragma once

#include "models/items/inboxmodel.h"

#include <QListView>

namespace proofdeck {

/// The inbox's rows, each with its state, labels and checks.
class InboxList : public QListView
{
    Q_OBJECT

public:
    InboxList();

    /// The current entry stays that if it still passes the filter. Otherwise the first becomes current.
    void showEntries(const QList<InboxEntry> &entries, const QString &filter);
    /// Null without any.
    [[nodiscard]] const InboxEntry *currentEntry() const { return m_model.entry(currentIndex().row()); }
    void step(int entries);

signals:
    void chosen(const QString &target);
    /// For a review in the outbox.
    void cancelRequested(const proofdeck::InboxEntry &entry);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void addCancelButton(int row);

    InboxModel m_model;
};

} // namespace proofdeck
