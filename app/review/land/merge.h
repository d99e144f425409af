#pragma once

#include "app/review/services.h"
#include "app/store/mergestore.h"
#include "models/diff/snapshot.h"
#include "models/domain/landing.h"

namespace proofdeck {

// A merge is recorded, sent once and read back. A merge that waits for checks waits here and not on the forge, whose
// own would also take a later push, and would wait only for the checks that a branch requires.

struct MergeOutcome
{
    /// Empty while it waits for checks.
    QString commit;
    /// What else was done, in sentences.
    QStringList notices;
    /// What spoke against it without preventing it, or what it waits for.
    QList<MergeObstacle> obstacles;
    /// While it waits: the checks, if all have passed. More can be reported a moment later.
    QList<Check> passed;

    [[nodiscard]] bool isMerged() const { return !commit.isEmpty(); }
};

[[nodiscard]] MergeStore mergeStore(const Services &services, const TopicRef &ref);

/// With `waitsForChecks` and unless they have passed, it only plans the merge, for `pursueMerge`.
Task<MergeOutcome> mergePull(Services services, TopicRef ref, MergeRequest request, bool waitsForChecks);

/// Takes the recorded merge one step on. It merges once the checks have passed and are those of `passedBefore`. Fails
/// as `Cancelled` if none is under way. After an error that waiting cannot mend, the record says that it is given up.
Task<MergeOutcome> advanceMerge(Services services, TopicRef ref, QList<Check> passedBefore = {});

/// Does so again and again, until it is merged, given up or called off.
Task<MergeOutcome> pursueMerge(Services services, TopicRef ref);

/// Fails unless one waits for checks.
Result<> cancelMerge(const Services &services, const TopicRef &ref);

/// The pull requests on which the user has a merge under way.
[[nodiscard]] Result<QList<TopicRef>> mergesUnderWay(const Services &services);

} // namespace proofdeck
