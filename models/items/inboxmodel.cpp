#include "models/items/inboxmodel.h"

namespace proofdeck {

int InboxModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant InboxModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const auto &[entry, count] = m_rows[index.row()];
    return count > 0 ? u"%1  %2"_s.arg(inboxSectionTitle(entry.section)).arg(count)
                     : entry.listed.topic.title.simplified();
}

Qt::ItemFlags InboxModel::flags(const QModelIndex &index) const
{
    return entry(index.row()) ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::NoItemFlags;
}

void InboxModel::setEntries(const QList<InboxEntry> &entries, const QString &filter)
{
    beginResetModel();
    m_rows.clear();
    qsizetype title = 0;
    for (const InboxEntry &entry : entries) {
        if (!entry.matches(filter))
            continue;
        if (m_rows.isEmpty() || m_rows.last().entry.section != entry.section) {
            title = m_rows.size();
            m_rows.append(Row{.entry = {entry.section}});
        }
        ++m_rows[title].count;
        m_rows.append({entry});
    }
    endResetModel();
}

const InboxEntry *InboxModel::entry(int row) const
{
    return row < 0 || row >= m_rows.size() || m_rows[row].count > 0 ? nullptr : &m_rows[row].entry;
}

} // namespace proofdeck
