#pragma once

#include "models/domain/inbox.h"

#include <QAbstractListModel>

namespace proofdeck {

/// The entries that pass a filter, each section under a row with its title.
class InboxModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent = {}) const override;
    /// The display role is an entry's title, or a section's with its count.
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

    /// `entries` must be sorted by section.
    void setEntries(const QList<InboxEntry> &entries, const QString &filter);
    /// Null for a title.
    [[nodiscard]] const InboxEntry *entry(int row) const;

private:
    struct Row
    {
        InboxEntry entry;
        /// Of a title, how many entries follow. 0 for an entry.
        qsizetype count = 0;
    };

    QList<Row> m_rows;
};

} // namespace proofdeck
