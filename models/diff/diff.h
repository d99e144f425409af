#pragma once

#include "models/diff/filediff.h"

#include <QMultiHash>

namespace proofdeck {

/// The files of a diff in their order. A path can occur twice: git lists a file that became a symbolic link as a
/// deletion and an addition, and a series of patches may touch it again.
class Diff
{
public:
    Diff() = default;
    explicit Diff(const QList<FilePtr> &files) { append(files); }

    void append(const QList<FilePtr> &files);
    /// Swaps in the same file with more context.
    void replace(int index, FilePtr file) { m_files[index] = std::move(file); }

    [[nodiscard]] const QList<FilePtr> &files() const { return m_files; }
    /// How many more the forge would not even list.
    [[nodiscard]] int unlistedFiles() const { return m_unlistedFiles; }
    [[nodiscard]] bool isWhole() const;
    void setUnlistedFiles(int count) { m_unlistedFiles = count; }

    /// The file listed under `path`, or else the one renamed from it; -1 when there is none.
    [[nodiscard]] int indexOf(const QString &path, Side side) const;
    /// The same for the file of those lines, which in a series of patches may be one of several. What has no path
    /// concerns all files, and lies at the first.
    [[nodiscard]] int indexOf(const Placement &placement) const;
    /// Every file that is listed under `path`.
    [[nodiscard]] QList<FilePtr> findAll(const QString &path) const;
    [[nodiscard]] FilePtr find(const QString &path, Side side) const { return m_files.value(indexOf(path, side)); }

private:
    QList<FilePtr> m_files;
    int m_unlistedFiles = 0;
    QMultiHash<QString, int> m_byPath;
    QHash<QString, int> m_byFormerPath;
};

/// `files` in the order of those paths. Any others follow as they were.
[[nodiscard]] QList<FilePtr> inOrder(const QList<FilePtr> &files, const QStringList &paths);
[[nodiscard]] QStringList pathsOf(const QList<FilePtr> &files);

/// `diff` with the very files of `earlier` where they are the same. A view keeps the colours and the context of those.
[[nodiscard]] Diff reusingFiles(Diff diff, const Diff &earlier);

} // namespace proofdeck
