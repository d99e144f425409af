#pragma once

#include "app/forge/forge.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

using FileProgress = std::function<void(const QList<FilePtr> &)>;

/// The most bytes of a diff. With a limit, a load also fails as `TooLarge` if the server will not give the diff in one
/// request. Without one it goes on by other means, which can take a whole repository.
using DiffLimit = std::optional<qint64>;

struct LoadedDiff
{
    Diff diff;
    /// What it is of. Empty for an issue.
    QString head;
    /// It is the previous snapshot's, and so of that one's merge base.
    bool isReused = false;
};

/// Needs only what `PullsApi::diffHead` gave, so that it can run beside the request for the topic, which is slow for a
/// large pull request. A diff does not say which head it is of, so that is asked again after it, and must not have
/// moved.
Task<LoadedDiff> startDiff(ForgePtr forge, TopicRef ref, QString head, SnapshotPtr previous, FileProgress progress,
                           DiffLimit limit);

/// `started` if it is of the topic's revision, or else the diff that is. Fails as `HeadMoved` if it is the topic that
/// is out of date. Its head differs from the topic's only if the server's diff does not catch up with a push.
Task<LoadedDiff> diffFor(ForgePtr forge, Topic topic, SnapshotPtr previous, Task<LoadedDiff> started, DiffLimit limit);

/// Names what the diff lacks.
[[nodiscard]] std::optional<Error> gapsIn(const Diff &diff);

} // namespace proofdeck
