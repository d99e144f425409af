#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/agentmark.h"
#include "models/domain/job.h"
#include "models/rules/repoconfig.h"

// Finding what is new on a topic and calls for a run. Each list is oldest first.

namespace proofdeck {

/// What was seen of a topic, by `commentKey` or an event's key. For a comment, whether its text then mentioned the
/// agent.
using Seen = QHash<QString, bool>;

[[nodiscard]] QString commentKey(const Comment &comment);
[[nodiscard]] QString eventKey(const TopicEvent &event);

/// All that is there now. It needs no threads.
[[nodiscard]] Seen everythingIn(const Topic &topic, const Discussion &discussion, const QString &agent);

/// The comments that were seen without a mention, and have one now. It needs no threads.
[[nodiscard]] QList<Wake> findEditWakes(const Topic &topic, const Discussion &discussion, const User &viewer,
                                        const QString &agent, const Seen &seen);

/// The same as `findNewWakes`, for comments alone.
[[nodiscard]] QList<Wake> findCommentWakes(const SnapshotPtr &snapshot, const QString &agent, const Seen &seen,
                                           bool isFirstSight);

/// The comments, labels and requests for a review that were not seen. The comments of one review make one, and so do
/// events that ask for the same task. `isFirstSight` leaves out what precedes the agent's last entry in its
/// conversation or thread, and labels that are older than a day at `now`.
[[nodiscard]] QList<Wake> findNewWakes(const SnapshotPtr &snapshot, const QString &agent, const RepoConfig &config,
                                       const Seen &seen, bool isFirstSight, const QDateTime &now);

/// On a pull request, one person's new comments make one wake. Edits stay apart.
[[nodiscard]] QList<Wake> joinedByPerson(const QList<Wake> &wakes, const Topic &topic);

/// The agent's own marks on the topic, with the post that has each.
[[nodiscard]] QList<std::pair<AgentMark, Comment>> agentMarksIn(const Discussion &discussion, const User &viewer,
                                                                const QString &agent);
/// Whether a post of the agent answers it. A notice is no answer.
[[nodiscard]] bool isAnswered(const Wake &wake, const Discussion &discussion, const User &viewer, const QString &agent);

inline constexpr QLatin1StringView noticeKeyPrefix("notice-");

} // namespace proofdeck
