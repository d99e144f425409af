#pragma once

#include "models/domain/discussion.h"
#include "models/domain/draft.h"

namespace proofdeck {

/// A thread or a draft comment, and where in the diff it belongs.
struct Pin
{
    EntryId entry;
    Placement placement;
    bool isResolved = false;

    bool operator==(const Pin &) const = default;
};

/// Threads first, so that a draft comment sits under those of its line.
[[nodiscard]] QList<Pin> pinsOf(const QList<Thread> &threads, const ReviewDraft &draft,
                                const DraftPlacements &placements);

} // namespace proofdeck
