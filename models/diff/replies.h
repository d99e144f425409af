#pragma once

#include "models/domain/discussion.h"

// Replies that a forge does not name as such.

namespace proofdeck {

/// Starts a reply that cannot join its `thread` on the forge: it links and quotes the comment that it answers.
[[nodiscard]] QString replyPreamble(const Comment &answered, const Thread *thread);

/// Says of each reply what it answers: of those that the forge filed under their thread's review, and of those whose
/// `replyPreamble` links an earlier comment of a thread. These lose the preamble, and move from the conversation to the
/// `inlineComments`, keeping their kind. The notes in summaries are added there too.
void linkReplies(Discussion &discussion, const Topic &topic);

} // namespace proofdeck
