#pragma once

#include "app/review/services.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

/// Commits the suggestions of those comments to the pull request's branch, as one commit on the snapshot's head, and
/// gives it. The push is never forced, so it cannot arrive twice and needs no record. `message` may be empty.
Task<QString> applySuggestions(Services services, SnapshotPtr snapshot, QList<qint64> commentIds, QString message = {});

} // namespace proofdeck
