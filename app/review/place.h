#pragma once

#include "app/git/filestore.h"
#include "models/diff/versions.h"
#include "models/domain/draft.h"

namespace proofdeck {

/// Where each anchor lies in `diff`. For an anchor from another revision, this reads its file then and now.
/// Without `files`, as for a patch file, it has only their excerpts to go by.
Task<QList<Placement>> placeAnchors(std::optional<FileStore> files, Revision revision, Diff diff,
                                    QList<LineAnchor> anchors);

Task<DraftPlacements> placeDraft(std::optional<FileStore> files, SnapshotPtr snapshot, ReviewDraft draft);

/// Makes a comment on lines that were named by number, or on a whole file. Fails unless they exist; they need not be in
/// a hunk.
Task<PlacedComment> commentOnLines(std::optional<FileStore> files, SnapshotPtr snapshot, LineRange range, QString body);

/// An empty comment on the pull request's own lines for some that `comparison` shows. Fails as `UnplacedComment` if it
/// lacks them.
Task<PlacedComment> commentInComparison(FileStore files, SnapshotPtr snapshot, Comparison comparison, LineRange range);

/// Why a comment does not fit, naming the lines of its file that would.
[[nodiscard]] QString explainUnplaced(const Diff &diff, const Placement &placement);

} // namespace proofdeck
