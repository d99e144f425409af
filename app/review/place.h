#pragma once

#include "app/forge/forge.h"
#include "models/diff/versions.h"

namespace proofdeck {

/// Where each anchor lies in `diff`. For an anchor from another revision, this reads its file then and now.
Task<QList<Placement>> placeAnchors(ForgePtr forge, Topic topic, Diff diff, QList<LineAnchor> anchors);

Task<DraftPlacements> placeDraft(ForgePtr forge, SnapshotPtr snapshot, ReviewDraft draft);

/// Makes a comment on lines that were named by number. Fails unless they exist; they need not be in a hunk.
Task<PlacedComment> commentOnLines(ForgePtr forge, SnapshotPtr snapshot, LineRange range, QString body);

/// An empty comment on the pull request's own lines for some that `comparison` shows. Fails as `UnplacedComment` if it
/// lacks them.
Task<PlacedComment> commentInComparison(ForgePtr forge, SnapshotPtr snapshot, Comparison comparison, LineRange range);

/// Why a comment does not fit, naming the lines of its file that would.
[[nodiscard]] QString explainUnplaced(const Diff &diff, const Placement &placement);

} // namespace proofdeck
