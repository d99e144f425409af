#pragma once

#include "models/diff/snapshot.h"

#include <QAbstractListModel>

namespace proofdeck {

/// The opening post, then comments, reviews, threads and events by time, then any pending review and the composer.
/// It never resets.
class ConversationModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent = {}) const override;
    /// The display role is an entry's first text.
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

    /// So that one can write before there is a snapshot. Does nothing after that.
    void showComposer();
    void setSnapshot(const ReviewSnapshot &snapshot);

    [[nodiscard]] EntryId entry(int row) const { return m_entries[row]; }
    [[nodiscard]] int rowOf(EntryId entry) const { return static_cast<int>(m_entries.indexOf(entry)); }

private:
    QList<EntryId> m_entries;
    QHash<EntryId, QString> m_texts;
};

} // namespace proofdeck
