#pragma once

#include "models/diff/checklist.h"

#include <QAbstractListModel>

namespace proofdeck {

/// A row for each thread of a checklist.
class ChecklistModel : public QAbstractListModel
{
    Q_OBJECT

public:
    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

    [[nodiscard]] const QList<ChecklistItem> &items() const { return m_items; }
    /// -1 if it is not listed.
    [[nodiscard]] int rowOf(qint64 threadId) const;

    /// In their order.
    void reset(const QList<ChecklistItem> &items);
    /// Those that are listed keep their rows, so that nothing moves under the reader. New ones go last.
    void update(const QList<ChecklistItem> &items);

private:
    QList<ChecklistItem> m_items;
};

} // namespace proofdeck
