#pragma once

#include "app/automation/watch/watchcontext.h"
#include "models/rules/wakes.h"

// From what is on a topic to jobs in the queue.

namespace proofdeck {

/// A job for each wake, routed and cleared but not yet stored. An edit's thread is looked up here, once.
/// `snapshot` may be null if all are edits.
Task<QList<Job>> makeJobs(WatchContext context, Topic topic, Discussion discussion, SnapshotPtr snapshot,
                          QList<Wake> wakes);

/// Has the jobs count as cleared on the opening post with that `openingPrint`. An empty one changes nothing.
void setClearedOpeningPost(QList<Job> &jobs, const QString &print);

/// Stores those that are not there yet, and lets a mention cancel the turn that runs in its memory for the same person.
/// `record` runs in the same transaction. Gives the jobs that were added.
Result<QList<Job>> enqueueJobs(const Services &services, WatchLog &log, const QList<Job> &jobs,
                               const std::function<Result<>()> &record = {});

/// Reads one topic, and queues what is new on it. Gives whether it must be read again now and then, for edits that no
/// list shows.
Task<bool> readTopicForWakes(WatchContext context, WatchLogPtr log, TopicRef ref);

} // namespace proofdeck
