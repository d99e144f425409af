#pragma once

#include "models/diff/diffpaths.h"
#include "models/domain/anchor.h"

#include <QRegularExpression>

namespace proofdeck {

/// The two folders that `diff -r` was given, as far as the paths in its output tell.
class ComparedFolders
{
public:
    explicit ComparedFolders(const QList<PathPair> &comparedPaths);

    /// The side whose folder holds `path`. Where no file was on both sides, names such as `old` and `new` decide.
    [[nodiscard]] std::optional<Side> sideOf(const QString &path) const;
    /// As it would be listed had it been compared.
    [[nodiscard]] QString shownPath(const QString &path) const;
    /// The first path in either folder that a sentence names, also as “folder: name”. Empty if there is none.
    [[nodiscard]] QString pathIn(const QString &sentence) const;

private:
    /// Each ends in a slash.
    std::optional<PathPair> m_folders;
    QRegularExpression m_pathPattern;
};

} // namespace proofdeck
