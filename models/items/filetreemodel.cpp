#include "models/items/filetreemodel.h"

namespace proofdeck {

QModelIndex FileTreeModel::index(int row, int column, const QModelIndex &parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, m_nodes[parent.internalId()].children[row]);
}

QModelIndex FileTreeModel::parent(const QModelIndex &child) const
{
    const int parent = m_nodes[child.internalId()].parent;
    return parent <= 0 ? QModelIndex() : createIndex(m_nodes[parent].row, 0, parent);
}

int FileTreeModel::rowCount(const QModelIndex &parent) const
{
    return static_cast<int>(m_nodes[parent.internalId()].children.size());
}

QVariant FileTreeModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Node &node = m_nodes[index.internalId()];
    if (role == Qt::DisplayRole)
        return node.name;
    if (role == PathRole)
        return node.path;
    if (role == FileIndexRole)
        return node.file;
    if (node.file < 0)
        return {};
    const FileDiff &file = *m_diff.files()[node.file];
    switch (role) {
    case StatusRole:
        return static_cast<int>(file.status);
    case AdditionsRole:
        return file.additions;
    case DeletionsRole:
        return file.deletions;
    case OpenThreadsRole:
        return m_badges.value(node.file).openThreads;
    case ResolvedThreadsRole:
        return m_badges.value(node.file).resolvedThreads;
    case ViewedRole:
        return node.isViewed;
    case QuestionsRole:
        return m_badges.value(node.file).questions;
    case FindingsRole:
        return m_badges.value(node.file).findings;
    case DraftsRole:
        return m_badges.value(node.file).drafts;
    default:
        return {};
    }
}

void FileTreeModel::setDiff(const Diff &diff, bool isFlat)
{
    beginResetModel();
    m_diff = diff;
    m_isFlat = isFlat;
    m_nodes = {Node()};
    m_nodeOfFile.clear();
    QHash<QString, int> folders;
    for (const FilePtr &file : diff.files()) {
        int parent = 0;
        for (qsizetype slash = file->path.indexOf(u'/', 1); slash >= 0 && !isFlat;
             slash = file->path.indexOf(u'/', slash + 1)) {
            const QString folder = file->path.first(slash);
            int &node = folders[folder];
            if (node == 0)
                node = addNode(parent, folder, -1);
            parent = node;
        }
        m_nodeOfFile.append(addNode(parent, file->path, static_cast<int>(m_nodeOfFile.size())));
    }
    joinLoneFolders();
    m_badges = countBadges();
    endResetModel();
}

void FileTreeModel::setPins(const QList<Pin> &pins)
{
    m_pins = pins;
    const auto before = std::exchange(m_badges, countBadges());
    for (int file = 0; file < m_nodeOfFile.size(); ++file) {
        if (before.value(file) != m_badges.value(file))
            emit dataChanged(indexOfFile(file), indexOfFile(file),
                             {OpenThreadsRole, ResolvedThreadsRole, DraftsRole, QuestionsRole, FindingsRole});
    }
}

void FileTreeModel::setViewed(int file, bool isViewed)
{
    if (std::exchange(m_nodes[m_nodeOfFile[file]].isViewed, isViewed) != isViewed)
        emit dataChanged(indexOfFile(file), indexOfFile(file), {ViewedRole});
}

QModelIndex FileTreeModel::indexOfFile(int file) const
{
    const int node = m_nodeOfFile.value(file, -1);
    return node < 0 ? QModelIndex() : createIndex(m_nodes[node].row, 0, node);
}

int FileTreeModel::addNode(int parent, const QString &path, int file)
{
    const int node = static_cast<int>(m_nodes.size());
    const int row = static_cast<int>(m_nodes[parent].children.size());
    m_nodes.append({path.sliced(path.lastIndexOf(u'/') + 1), path, parent, row, file, {}});
    m_nodes[parent].children.append(node);
    return node;
}

void FileTreeModel::joinLoneFolders()
{
    for (int at = 1; at < m_nodes.size(); ++at) {
        Node &folder = m_nodes[at];
        while (folder.children.size() == 1 && m_nodes[folder.children.first()].file < 0) {
            Node &only = m_nodes[folder.children.first()];
            folder.name += u'/' + only.name;
            folder.path = only.path;
            folder.children = std::exchange(only.children, {});
        }
        for (const int child : std::as_const(folder.children))
            m_nodes[child].parent = at;
    }
}

QHash<int, FileTreeModel::Badges> FileTreeModel::countBadges() const
{
    QHash<int, Badges> badges;
    for (const Pin &pin : m_pins) {
        Badges &file = badges[m_diff.indexOf(pin.placement)];
        ++(pin.entry.kind == EntryId::Kind::Draft          ? file.drafts
               : pin.entry.kind == EntryId::Kind::Question ? file.questions
               : pin.entry.kind == EntryId::Kind::Finding  ? file.findings
               : pin.isResolved                            ? file.resolvedThreads
                                                           : file.openThreads);
    }
    return badges;
}

} // namespace proofdeck
