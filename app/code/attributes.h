#pragma once

#include "app/git/filestore.h"
#include "models/diff/filetraits.h"

namespace proofdeck {

/// What the `.gitattributes` files of `commit` say of `paths`, as git itself reads them.
Task<GeneratedMarks> readGeneratedMarks(Clone clone, QString commit, QStringList paths);

/// The same without a clone. Each folder above the paths costs a request, so only the `mostFolders` nearest to the root
/// are looked in.
Task<GeneratedMarks> readGeneratedMarks(LifetimePtr lifetime, FileStore files, QString commit, QStringList paths,
                                        qsizetype mostFolders);

} // namespace proofdeck
