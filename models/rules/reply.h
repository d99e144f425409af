#pragma once

#include "models/domain/run.h"

#include <optional>

namespace proofdeck {

/// The last block between `REPLY_START` and `REPLY_END`. An empty one is deliberate silence.
[[nodiscard]] std::optional<QString> extractReply(const QString &output);

/// For showing a message to a person.
[[nodiscard]] QString withoutReplyMarkers(QString message);

/// What decides whether, and where, a turn replies.
struct ReplyRules
{
    PostPlace place;
    /// The comment may have been meant for someone else.
    bool isSoft = false;
    /// A person will read it first, or the program told its errors from its answers.
    bool trustsUnmarkedText = false;
    /// The turn proposed something through a tool, or changed files.
    bool hasOtherWork = false;
    /// The turn proposed a comment or a review.
    bool hasSpoken = false;
    /// By the id of each comment in a thread, that thread. Empty where the answer is not split among threads.
    QHash<qint64, PostPlace> threads;
};

/// `proposals` with the reply that `messages` hold, and their answers to threads. Fails for a turn that gave nothing at
/// all.
[[nodiscard]] Result<QList<Proposal>> withReply(QList<Proposal> proposals, const QStringList &messages,
                                                const ReplyRules &rules);

/// A commit is never pushed without words. If `proposals` have one and no comment or reply, this adds a reply.
void addWordsForCommit(QList<Proposal> &proposals, const PostPlace &place);

} // namespace proofdeck
