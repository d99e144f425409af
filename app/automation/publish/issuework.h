#pragma once

#include "app/automation/publish/postingaccount.h"
#include "app/automation/run/liverun.h"

namespace proofdeck {

// What Proofdeck itself does on an issue that the agent works on.

/// The open pull request from the agent's branch for that issue, if there is one.
Task<std::optional<Topic>> findPullOfIssue(ForgePtr forge, TopicRef issue);
/// Fails as `Conflict` if there is one.
Task<> requireNoPullOfIssue(ForgePtr forge, TopicRef issue);

/// Safe to repeat. Gives a note if the repository lacks the label to add, and otherwise nothing.
Task<QString> moveIssueStage(PostingAccount poster, TopicRef issue, IssueStage stage);
/// The same with the note in the run's transcript.
Task<> moveStageOfRun(LiveRunPtr live, PostingAccount poster, IssueStage stage);
/// For where a failure must not stop the work: it becomes a warning.
Task<> tryMoveStageOfRun(LiveRunPtr live, IssueStage stage);

} // namespace proofdeck
