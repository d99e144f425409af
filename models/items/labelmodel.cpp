#include "models/items/labelmodel.h"

namespace proofdeck {

int LabelModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_state.available.size());
}

QVariant LabelModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Label &label = m_state.available[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return label.name;
    case Qt::CheckStateRole:
        return m_checked.contains(label.id) ? Qt::Checked : Qt::Unchecked;
    case SearchRole:
        return QString(label.name + u' ' + label.description);
    case DescriptionRole:
        return label.description;
    case ColorRole:
        return label.color;
    case OrgRole:
        return label.org;
    case AutomationRole:
        return isAutomationLabel(m_state.config, label.name);
    default:
        return {};
    }
}

bool LabelModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    const Label label = m_state.available.at(index.row());
    m_checked.remove(label.id);
    m_displaced.remove(label.id);
    const bool checks = value.toInt() == Qt::Checked;
    if (checks)
        m_checked.insert(label.id);
    for (const Label &other : std::as_const(m_state.available)) {
        if (!excludeEachOther(label, other))
            continue;
        if (checks && m_checked.remove(other.id) && m_state.isApplied(other))
            m_displaced.insert(other.id);
        else if (!checks && m_displaced.remove(other.id))
            m_checked.insert(other.id);
    }
    emit dataChanged(this->index(0), this->index(rowCount() - 1), {Qt::CheckStateRole});
    return true;
}

Qt::ItemFlags LabelModel::flags(const QModelIndex &index) const
{
    return index.isValid() ? QAbstractListModel::flags(index) | Qt::ItemIsUserCheckable : Qt::NoItemFlags;
}

void LabelModel::setState(const LabelState &state)
{
    beginResetModel();
    m_state = state;
    m_checked.clear();
    m_displaced.clear();
    for (const Label &label : state.topic.labels)
        m_checked.insert(label.id);
    endResetModel();
}

LabelChange LabelModel::change() const
{
    QList<Label> add;
    QList<Label> remove;
    for (const Label &label : m_state.available) {
        if (m_checked.contains(label.id) != m_state.isApplied(label))
            (m_checked.contains(label.id) ? add : remove).append(label);
    }
    return planLabelChange(m_state, add, remove).value_or(LabelChange());
}

} // namespace proofdeck
