#pragma once

#include <QString>

#include <optional>

namespace proofdeck {

struct PathPair
{
    QString oldPath;
    QString newPath;
};

/// A path that fills the rest of a header line, undoing C quoting and dropping a tab with whatever follows it.
[[nodiscard]] QString headerPath(QByteArrayView field);

/// The two paths after `diff --git `, with their prefixes. Only a guess when they differ and hold spaces; the
/// headers that follow then settle it.
[[nodiscard]] PathPair gitHeaderPaths(QByteArrayView fields);

/// The paths of “a/x and b/x”, either of which may have that word in it.
[[nodiscard]] std::optional<PathPair> pathsJoinedByAnd(QByteArrayView fields);

/// Drops `a/` and `b/`, or any two leading folders below which the paths are the same. An absent side (`/dev/null`)
/// takes the other's path.
[[nodiscard]] PathPair withoutPrefixes(PathPair paths);

} // namespace proofdeck
