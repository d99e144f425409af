#pragma once

#include "app/git/filestore.h"
#include "app/review/load/open.h"

namespace proofdeck {

/// `snapshot` with the stored draft placed on it. A patch file has no `files`.
Task<OpenReview> placeStoredDraft(Services services, std::optional<FileStore> files, SnapshotPtr snapshot);

} // namespace proofdeck
