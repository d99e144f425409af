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

    /// The file listed under `path`, or else the one renamed from it; -1 when there is none.
    [[nodiscard]] int indexOf(const QString &path, Side side) const;
    [[nodiscard]] FilePtr find(const QString &path, Side side) const { return m_files.value(indexOf(path, side)); }

private:
    QList<FilePtr> m_files;
    QMultiHash<QString, int> m_byPath;
    QHash<QString, int> m_byFormerPath;
};

} // namespace proofdeck
