#pragma once

#include "models/domain/anchor.h"
#include "models/domain/topic.h"
#include "models/domain/verdict.h"

#include <compare>

namespace proofdeck {

struct Comment
{
    enum class Kind { OpeningPost, Conversation, Inline, ReviewSummary };

    /// Unique within a topic across all kinds. The opening post's is 0.
    qint64 id = 0;
    Kind kind = Kind::Conversation;
    User author;
    QString body;
    QDateTime created;
    QUrl url;
    /// The forge's own id, which may be unique only within its kind. Nearly always the same as `id`.
    qint64 forgeId = 0;
    /// Of a comment on a line.
    qint64 reviewId = 0;
    /// When its text last changed, or later: a push can move it too.
    QDateTime updated;
    /// False if the forge has said that it has none, or keeps none for its kind.
    bool mayHaveReactions = true;
    /// Of a note, the id of the summary that it is written in. The forge does not know a note as a comment.
    std::optional<qint64> partOf;

    [[nodiscard]] bool canBeDeleted() const { return kind == Kind::Conversation || kind == Kind::Inline; }
    /// For sorting them oldest first. Comparing two `QDateTime`s takes many times longer.
    [[nodiscard]] std::pair<qint64, qint64> timeOrder() const { return {created.toMSecsSinceEpoch(), id}; }
    bool operator==(const Comment &) const = default;
};

struct Reaction
{
    /// The forges' name for it, such as `+1` or `eyes`.
    QString content;
    User user;
    QDateTime created;

    bool operator==(const Reaction &) const = default;
};

struct InlineComment
{
    Comment comment;
    LineAnchor anchor;
    /// Who resolved its thread, if anyone.
    QString resolver;
    /// The comment whose thread it joins. Its own id starts one; without any, its place decides.
    std::optional<qint64> inReplyTo;
    /// Where the forge says that it lies on the present head, if it says.
    std::optional<LineRange> placed;
    /// The forge moved its anchor to the commit that made the line.
    bool isTraced = false;
};

/// A submitted review.
struct Review
{
    qint64 id = 0;
    Verdict verdict = Verdict::Comment;
    /// Its author, time and text, which may be empty.
    Comment summary;
    bool dismissed = false;
    /// The code changed after it.
    bool stale = false;
    /// The commit that it was given on. May be empty.
    QString head;

    /// False for the empty review that merely carries line comments or a reply.
    [[nodiscard]] bool saysSomething() const { return verdict != Verdict::Comment || !isBlank(summary.body); }
    bool operator==(const Review &) const = default;
};

/// The viewer's unsubmitted review on the forge, usually begun in a browser.
struct PendingReview
{
    qint64 id = 0;
    QString body;
    QList<InlineComment> comments;

    [[nodiscard]] bool isEmpty() const { return comments.isEmpty() && isBlank(body); }
};

struct TopicEvent
{
    enum class Kind {
        LabelAdded,
        LabelRemoved,
        Pushed,
        ForcePushed,
        Closed,
        Reopened,
        Merged,
        ReviewRequested,
        ReviewRequestRemoved,
        BaseChanged,
    };

    qint64 id = 0;
    Kind kind = Kind::Pushed;
    User actor;
    QDateTime created;
    Label label;
    /// The commits pushed; for a force-push, the old and the new head if the forge tells. For a changed base, the
    /// head at the time if it tells.
    QStringList commits;
    /// Whose review was asked for. A team's name follows a slash.
    QString reviewer;
    /// The base branch before and after a change. Both are empty if the forge does not tell.
    QString formerBase;
    QString base;
};

/// All that was said on a topic, each list oldest first.
struct Discussion
{
    QList<Comment> comments;
    QList<Review> reviews;
    /// In a snapshot, also the conversation's replies to them.
    QList<InlineComment> inlineComments;
    QList<TopicEvent> events;
    std::optional<PendingReview> pending;
    /// Why a part that a review can do without is missing.
    QList<Error> warnings;
};

struct Thread
{
    /// Where its first comment was written.
    LineAnchor anchor;
    Placement placement;
    /// Never empty, oldest first.
    QList<Comment> comments;
    QString resolver;
    /// The forge takes a reply to it wherever it lies.
    bool hasOwnReplies = false;
    /// The lines that a suggestion in it would replace, as far as they are known.
    QStringList code;

    [[nodiscard]] qint64 id() const { return comments.first().id; }
    [[nodiscard]] bool isResolved() const { return !resolver.isEmpty(); }
    [[nodiscard]] bool isInHunk() const { return placement.fit == Placement::Fit::InHunk; }
    /// Otherwise the forge would show a reply on other code, or hide it.
    [[nodiscard]] bool takesReply() const { return !isNote() && (hasOwnReplies || isInHunk()); }
    [[nodiscard]] bool isNote() const { return comments.first().partOf.has_value(); }
    bool operator==(const Thread &) const = default;
};

/// Names something that a list shows as a card, and stays the same across refreshes.
struct EntryId
{
    enum class Kind { Comment, Review, Thread, Draft, Event, PendingReview, Composer, Question, Finding };

    Kind kind = Kind::Comment;
    qint64 id = 0;

    auto operator<=>(const EntryId &) const = default;
};

[[nodiscard]] inline size_t qHash(EntryId entry, size_t seed = 0)
{
    return qHashMulti(seed, static_cast<int>(entry.kind), entry.id);
}

[[nodiscard]] Comment openingPost(const Topic &topic);

/// Each reviewer's latest approval or request for changes, unless that was dismissed.
[[nodiscard]] QList<Review> standingVerdicts(const QList<Review> &reviews);

/// Of every kind, and in no order.
[[nodiscard]] QList<Comment> allComments(const Topic &topic, const Discussion &discussion);
/// The comment of any kind with this id.
[[nodiscard]] std::optional<Comment> findComment(const Topic &topic, const Discussion &discussion, qint64 id);

/// The fragment of a link to a comment or a review, such as `issuecomment-7`. Empty for any other link.
[[nodiscard]] QString commentFragment(const QString &link);
/// The card that shows the comment whose link has that fragment.
[[nodiscard]] std::optional<EntryId> findEntry(const Discussion &discussion, const QList<Thread> &threads,
                                               const QString &fragment);

/// The thread that holds the comment with this id, or null.
[[nodiscard]] const Thread *findThread(const QList<Thread> &threads, qint64 commentId);

} // namespace proofdeck
