#include "models/diff/diff.h"

namespace proofdeck {

void Diff::append(const QList<FilePtr> &files)
{
    for (const FilePtr &file : files) {
        const int index = static_cast<int>(m_files.size());
        m_files.append(file);
        m_byPath.insert(file->path, index);
        if (file->status == FileStatus::Renamed)
            m_byFormerPath.insert(file->oldPath, index);
    }
}

bool Diff::isWhole() const
{
    return m_unlistedFiles == 0 && std::ranges::none_of(m_files, &FileDiff::isWithheld);
}

int Diff::indexOf(const Placement &placement) const
{
    if (placement.range.path.isEmpty())
        return m_files.isEmpty() ? -1 : 0;
    for (const int index : placement.patchSubject.isEmpty() ? QList<int>() : m_byPath.values(placement.range.path)) {
        if (m_files[index]->subject == placement.patchSubject)
            return index;
    }
    return indexOf(placement.range.path, placement.range.side);
}

QList<FilePtr> Diff::findAll(const QString &path) const
{
    QList<FilePtr> files;
    for (const int index : m_byPath.values(path))
        files.prepend(m_files[index]);
    return files;
}

int Diff::indexOf(const QString &path, Side side) const
{
    for (auto listed = m_byPath.find(path); listed != m_byPath.end() && listed.key() == path; ++listed) {
        if (m_files[*listed]->hasSide(side))
            return *listed;
    }
    return m_byFormerPath.value(path, m_byPath.value(path, -1));
}

QList<FilePtr> inOrder(const QList<FilePtr> &files, const QStringList &paths)
{
    if (paths.isEmpty())
        return files;
    QHash<QString, qsizetype> ranks;
    for (const QString &path : paths)
        ranks.insert(path, ranks.size());
    std::vector<std::pair<qsizetype, qsizetype>> ranked;
    ranked.reserve(files.size());
    for (qsizetype at = 0; at < files.size(); ++at)
        ranked.emplace_back(ranks.value(files[at]->path, paths.size()), at);
    std::ranges::sort(ranked);

    QList<FilePtr> ordered;
    for (const auto &[rank, at] : ranked)
        ordered.append(files[at]);
    return ordered;
}

QStringList pathsOf(const QList<FilePtr> &files)
{
    QStringList paths;
    for (const FilePtr &file : files)
        paths.append(file->path);
    return paths;
}

Diff reusingFiles(Diff diff, const Diff &earlier)
{
    for (int index = 0; index < diff.files().size(); ++index) {
        for (const FilePtr &known : earlier.findAll(diff.files()[index]->path)) {
            if (isSameChange(*known, *diff.files()[index]))
                diff.replace(index, known);
        }
    }
    return diff;
}

} // namespace proofdeck
