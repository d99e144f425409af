#pragma once

#include "app/git/clone.h"
#include "models/code/changeoutline.h"
#include "models/diff/diffsearch.h"

#include <QSet>

// Questions about all files of a commit that the clone has. Binary files are left out of searches.

namespace proofdeck {

struct FoundLines
{
    QList<CodeLine> lines;
    /// There are more.
    bool isCut = false;
};

Task<QStringList> listFiles(Clone clone, QString commit);

/// By path and line. It stops at 10,000 lines, or 16 MiB of them.
Task<FoundLines> searchFiles(Clone clone, QString commit, SearchQuery query);

/// All of them, and not yet ranked. With `mostBytes`, it fails as `TooLarge` if the lines with that name take more.
Task<NameMatches> lookUpName(Clone clone, QString commit, QString name, qsizetype mostBytes = 0);

/// The paths of those that only change their formatting on the way to `head`.
Task<QSet<QString>> findReformatted(Clone clone, QString head, QList<FilePtr> files);

/// Parallel to `files`, which lie between the two commits of `revision`.
Task<QList<QList<SymbolChange>>> outlineFiles(Clone clone, Revision revision, QList<FilePtr> files);

} // namespace proofdeck
