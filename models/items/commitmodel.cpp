#include "models/items/commitmodel.h"

namespace proofdeck {

int CommitModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_commits.size());
}

QVariant CommitModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() && role == Qt::DisplayRole ? commit(index.row()).subject() : QVariant();
}

void CommitModel::setCommits(const QList<Commit> &commits)
{
    if (std::ranges::equal(commits, std::as_const(m_commits), {}, &Commit::id, &Commit::id))
        return;
    beginResetModel();
    m_commits = commits;
    endResetModel();
}

} // namespace proofdeck
