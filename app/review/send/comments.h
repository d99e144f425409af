#pragma once

#include "app/review/send/delivery.h"
#include "models/diff/snapshot.h"

// Comments that are posted at once and not as part of a review. Where the text was typed into a slot of the draft,
// `slot` names it, and it is cleared once the forge has the text.

namespace proofdeck {

Task<Receipt> postComment(Services services, TopicRef ref, QString body, std::optional<TextSlot> slot);

/// Answers the thread that holds `commentId`. Unless that `takesReply`, the answer goes into the conversation. Wherever
/// the forge will not show it in the thread, it starts with a `replyPreamble`.
Task<Receipt> postReply(Services services, SnapshotPtr snapshot, qint64 commentId, QString body,
                        std::optional<TextSlot> slot);

/// The same, but a thread whose line was rewritten in place is answered there. Only a `body` with an `AgentMark` that
/// names the thread is then known to belong to it.
Task<Receipt> postInThread(Services services, SnapshotPtr snapshot, qint64 commentId, QString body);

/// The thread that holds `commentId`.
Task<Receipt> resolveThread(Services services, SnapshotPtr snapshot, qint64 commentId, bool isResolved);

/// Only the viewer's own, or a pull request's description. Id 0 is the opening post.
Task<Receipt> editComment(Services services, SnapshotPtr snapshot, qint64 commentId, QString body,
                          std::optional<TextSlot> slot);

/// Only the viewer's own, and neither the opening post nor a review's summary.
Task<Receipt> deleteComment(Services services, SnapshotPtr snapshot, qint64 commentId);

} // namespace proofdeck
