#pragma once

#include "models/domain/topic.h"

#include <QAbstractListModel>

namespace proofdeck {

class CommitModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent = {}) const override;
    /// The display role is the subject.
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

    /// Resets only if they are other commits.
    void setCommits(const QList<Commit> &commits);
    [[nodiscard]] const Commit &commit(int row) const { return m_commits[row]; }

private:
    QList<Commit> m_commits;
};

} // namespace proofdeck
