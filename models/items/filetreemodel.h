#pragma once

#include "models/diff/diff.h"
#include "models/items/pins.h"

#include <QAbstractItemModel>

namespace proofdeck {

/// A diff's files under their folders, in the diff's order. A folder that holds only one folder shares its row.
class FileTreeModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    enum Role {
        PathRole = Qt::UserRole,
        /// Into the diff's files; -1 for a folder, which has none of the roles below.
        FileIndexRole,
        StatusRole,
        AdditionsRole,
        DeletionsRole,
        OpenThreadsRole,
        ResolvedThreadsRole,
        DraftsRole,
        QuestionsRole,
        FindingsRole,
        ViewedRole,
    };

    using QAbstractItemModel::QAbstractItemModel;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex & /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

    /// With `isFlat`, as a list without folders.
    void setDiff(const Diff &diff, bool isFlat = false);
    void setPins(const QList<Pin> &pins);
    void setViewed(int file, bool isViewed);

    [[nodiscard]] const Diff &diff() const { return m_diff; }
    [[nodiscard]] bool isFlat() const { return m_isFlat; }
    [[nodiscard]] QModelIndex indexOfFile(int file) const;

private:
    struct Node
    {
        QString name;
        QString path;
        int parent = -1;
        int row = 0;
        int file = -1;
        QList<int> children;
        bool isViewed = false;
    };

    struct Badges
    {
        int openThreads = 0;
        int resolvedThreads = 0;
        int drafts = 0;
        int questions = 0;
        int findings = 0;

        bool operator==(const Badges &) const = default;
    };

    int addNode(int parent, const QString &path, int file);
    void joinLoneFolders();
    [[nodiscard]] QHash<int, Badges> countBadges() const;

    Diff m_diff;
    bool m_isFlat = false;
    /// The first is the root.
    QList<Node> m_nodes{Node()};
    QList<int> m_nodeOfFile;
    QList<Pin> m_pins;
    QHash<int, Badges> m_badges;
};

} // namespace proofdeck
