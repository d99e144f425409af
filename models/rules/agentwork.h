#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/run.h"

namespace proofdeck {

// What the agent has done on a topic, as far as the forge shows it. Nothing here needs the store.

/// By the agent's account, or by the viewer's with the agent's mark.
[[nodiscard]] bool isByAgent(const Comment &comment, const User &viewer, const QString &agent);
[[nodiscard]] bool isAgentsTopic(const Topic &topic, const User &viewer, const QString &agent);

/// Names the agent's conversation on the topic. A pull request that it opened for an issue has that issue's.
[[nodiscard]] QString conversationKey(const Topic &topic, const User &viewer, const QString &agent);

/// The agent's newest plan on an issue, without its mark.
[[nodiscard]] std::optional<Comment> latestPlan(const ReviewSnapshot &snapshot, const QString &agent);
/// Whether the agent has said on the issue, since its latest plan, that it opened a pull request for it.
[[nodiscard]] bool hasOpenedPull(const ReviewSnapshot &snapshot, const QString &agent);

/// Ends the reply that says so.
[[nodiscard]] QString pullLinkParagraph(const QUrl &pull);

/// What a run that a person starts answers, so that the watcher does not run it too. May be empty.
[[nodiscard]] QString triggerOf(const ReviewSnapshot &snapshot, const AgentTask &task, const QString &agent);

} // namespace proofdeck
