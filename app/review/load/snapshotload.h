#pragma once

#include "app/forge/forge.h"
#include "app/review/load/diffload.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

/// Parts of a snapshot, as they arrive. They are provisional: a push during the load makes it start again, silently.
struct LoadProgress
{
    std::function<void(const Topic &)> topic;
    /// They can come before the topic.
    FileProgress files;
};

/// What a load does about a push or a changed base since the previous snapshot.
enum class OnPush {
    Follow,
    /// Keeps that snapshot's diff, places what was said since on it, and names the `newerHead` or `newerBase`.
    Stay,
};

/// Reads a pull request or an issue whole. The diff of `previous` is reused if the revision is the same.
Task<SnapshotPtr> loadSnapshot(ForgePtr forge, TopicRef ref, SnapshotPtr previous = {}, LoadProgress progress = {},
                               OnPush onPush = OnPush::Follow, DiffLimit limit = {});

} // namespace proofdeck
