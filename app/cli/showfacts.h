#pragma once

#include "app/git/filestore.h"
#include "app/review/services.h"
#include "models/diff/authorchange.h"
#include "models/diff/snapshot.h"
#include "models/domain/landing.h"

namespace proofdeck {

/// What `show` and `edit` say beyond a snapshot.
struct ShowFacts
{
    /// Absent for anything but a pull request, and if it cannot be read.
    std::optional<Landing> landing;
    std::optional<PlannedMerge> merge;
    /// By thread.
    QHash<qint64, AuthorChange> changes;
};

/// Warns of what it cannot read.
QCoro::Task<ShowFacts> loadShowFacts(Services services, SnapshotPtr snapshot, std::optional<FileStore> files);

void printHeading(const ReviewSnapshot &snapshot, const ShowFacts &facts);

} // namespace proofdeck
