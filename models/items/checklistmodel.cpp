#include "models/items/checklistmodel.h"

namespace proofdeck {

int ChecklistModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_items.size());
}

QVariant ChecklistModel::data(const QModelIndex &index, int role) const
{
    if (role != Qt::CheckStateRole || !index.isValid())
        return {};
    return m_items[index.row()].isDone ? Qt::Checked : Qt::Unchecked;
}

int ChecklistModel::rowOf(qint64 threadId) const
{
    const auto found = std::ranges::find(m_items, threadId, &ChecklistItem::threadId);
    return found == m_items.end() ? -1 : static_cast<int>(found - m_items.begin());
}

void ChecklistModel::reset(const QList<ChecklistItem> &items)
{
    beginResetModel();
    m_items = items;
    endResetModel();
}

void ChecklistModel::update(const QList<ChecklistItem> &items)
{
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (std::ranges::count(items, m_items[row].threadId, &ChecklistItem::threadId) == 0) {
            beginRemoveRows({}, row, row);
            m_items.removeAt(row);
            endRemoveRows();
        }
    }
    for (const ChecklistItem &item : items) {
        if (const int row = rowOf(item.threadId); row < 0) {
            beginInsertRows({}, rowCount(), rowCount());
            m_items.append(item);
            endInsertRows();
        } else if (std::exchange(m_items[row], item) != item) {
            emit dataChanged(index(row), index(row));
        }
    }
}

} // namespace proofdeck
