#pragma once

#include "app/git/filestore.h"
#include "app/review/services.h"
#include "models/diff/snapshot.h"
#include "models/domain/draft.h"

namespace proofdeck {

// The rounds of a review that is on no forge. A patch file has no `files`.

/// `snapshot` with its stored rounds, whose comments are placed as threads.
Task<SnapshotPtr> withRounds(Services services, std::optional<FileStore> files, ReviewSnapshot snapshot);
/// What `plan` would end the round as. Fails for one that says nothing.
[[nodiscard]] Result<Round> previewRound(const ReviewSnapshot &snapshot, const ReviewPlan &plan);
/// Stores it, and takes it out of the draft in the same step. Nothing is sent anywhere.
Task<Round> endRound(Services services, SnapshotPtr snapshot, ReviewPlan plan);
/// Oldest first.
[[nodiscard]] Result<QList<Round>> loadRounds(const Services &services, const ReviewId &id);

} // namespace proofdeck
