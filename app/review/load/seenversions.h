#pragma once

#include "app/review/services.h"
#include "models/diff/versions.h"

// The versions of a review that this profile has shown.

namespace proofdeck {

/// Oldest first.
[[nodiscard]] Result<QList<Version>> seenVersions(const Services &services, const ReviewId &id);

/// Call it once the snapshot's diff was shown, or a draft was placed on it. It does nothing for an issue.
[[nodiscard]] Result<> noteSeen(const Services &services, const ReviewId &id, const ReviewSnapshot &snapshot);

/// Fails as `HeadMoved` if some version was seen, and the snapshot's was not.
[[nodiscard]] Result<> requireSeen(const Services &services, const ReviewSnapshot &snapshot);

} // namespace proofdeck
