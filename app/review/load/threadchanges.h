#pragma once

#include "app/git/filestore.h"
#include "app/review/services.h"
#include "models/diff/authorchange.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

/// By thread: what the author changed at its place. It cannot fail, since each that cannot be told has a `problem`.
/// Without `files`, as for a patch file, it goes by where the threads lie.
QCoro::Task<QHash<qint64, AuthorChange>> loadAuthorChanges(Services services, std::optional<FileStore> files,
                                                           SnapshotPtr snapshot);

} // namespace proofdeck
