#pragma once

#include "models/domain/job.h"

namespace proofdeck {

/// What a webhook's or a workflow's payload says happened. It only points: the forge is asked for the facts.
struct ForgeEvent
{
    enum class Kind { Other, Opened, Comment, Edit, Review, ReviewRequest, Label, Checks };

    Kind kind = Kind::Other;
    /// `owner/name`
    QString repository;
    QUrl repositoryUrl;
    int number = 0;
    QString sender;
    /// Of the comment or the review. 0 for the opening post, and for a review whose id is not given.
    qint64 id = 0;
    /// What the payload calls it. Gitea calls a reply in a thread a comment of the conversation.
    Comment::Kind commentKind = Comment::Kind::Conversation;
    /// Of an edit.
    QString formerBody;
    /// Of the title and the opening post as they were then. Empty if the payload has none.
    QString openingPrint;
    /// The commit on which a check has ended. Such an event has no number.
    QString head;
};

/// From Gitea, Forgejo or GitHub. The event's name is in a header, so the payload's shape must tell it.
[[nodiscard]] Result<ForgeEvent> parseForgeEvent(const QByteArray &saved);

/// The comment that the event is about, if it is still there.
[[nodiscard]] std::optional<Comment> commentOf(const ForgeEvent &event, const Topic &topic,
                                               const Discussion &discussion);

/// Whether `wake`, one of those that the topic would give if nothing had been seen, is this event's.
[[nodiscard]] bool isWakeOf(const ForgeEvent &event, const Wake &wake, const Topic &topic,
                            const Discussion &discussion);

} // namespace proofdeck
