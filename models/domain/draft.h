#pragma once

#include "models/domain/anchor.h"
#include "models/domain/verdict.h"

#include <QHash>
#include <QMap>

#include <compare>

namespace proofdeck {

/// A place where a person types. Its composer is open for as long as the draft holds a text for it.
struct TextSlot
{
    enum class Kind {
        Summary,
        Conversation,
        DraftComment,
        Reply,
        Edit,
        /// For the agent, by the id of the comment that it is asked about, or `wholeTopic`.
        Instruction,
        Seed,
        /// By the id of the run.
        FollowUp,
        /// By the id of the `Question`.
        Question,
        MergeMessage,
    };

    enum class Destination {
        /// It goes out with the review.
        Review,
        /// It is posted at once, for everyone to read.
        Forge,
        Agent,
    };

    static constexpr qint64 wholeTopic = -1;

    Kind kind = Kind::Summary;
    /// The draft comment, the thread or the comment being edited; otherwise 0.
    qint64 id = 0;

    [[nodiscard]] Destination destination() const;

    auto operator<=>(const TextSlot &) const = default;
};

inline constexpr TextSlot summarySlot{TextSlot::Kind::Summary, 0};
inline constexpr TextSlot conversationSlot{TextSlot::Kind::Conversation, 0};

struct DraftComment
{
    qint64 id = 0;
    LineAnchor anchor;
    /// Empty until the person adds what they typed to the draft.
    QString body;
    /// The name of the agent that wrote it; empty for the person's own.
    QString agent;

    [[nodiscard]] TextSlot slot() const { return {TextSlot::Kind::DraftComment, id}; }
    bool operator==(const DraftComment &) const = default;
};

/// Everything typed on one topic and not yet sent. It belongs to the topic and not to a head, so it survives a push.
struct ReviewDraft
{
    QList<DraftComment> comments;
    QMap<TextSlot, QString> texts;
    Verdict verdict = Verdict::Comment;

    [[nodiscard]] const DraftComment *comment(qint64 id) const;

    /// What its open composer holds, or else its body.
    [[nodiscard]] QString latestBody(const DraftComment &comment) const;

    [[nodiscard]] bool isUnfinished(const DraftComment &comment) const { return latestBody(comment) != comment.body; }

    /// What a review would carry now: the comments that have a `latestBody`, with that as their body.
    [[nodiscard]] QList<DraftComment> writtenComments() const;

    bool operator==(const ReviewDraft &) const = default;
};

/// By the id of the draft comment.
using DraftPlacements = QHash<qint64, Placement>;

struct PlacedComment
{
    DraftComment comment;
    Placement placement;

    [[nodiscard]] bool fits() const { return placement.fit == Placement::Fit::InHunk; }
    bool operator==(const PlacedComment &) const = default;
};

/// A review as its author means it, on the head that they saw.
struct ReviewPlan
{
    Verdict verdict = Verdict::Comment;
    QString summary;
    QList<PlacedComment> comments;
    /// Also comments whose code has changed go into the summary, each with a link to its lines.
    bool unplacedToSummary = false;
    /// The review pending on the forge, as it was shown, may be published with this one.
    bool publishPending = false;
    /// False for the agent's own review, which leaves the person's summary and verdict alone.
    bool isOfDraft = true;
    /// It goes only if it is still in the outbox at the last moment.
    bool isFromOutbox = false;

    bool operator==(const ReviewPlan &) const = default;
};

/// A comment without a placement counts as outdated.
[[nodiscard]] Placement placementOf(const DraftComment &comment, const DraftPlacements &placements);

/// The draft's written comments where they now lie.
[[nodiscard]] QList<PlacedComment> placedComments(const ReviewDraft &draft, const DraftPlacements &placements);

/// The draft as a plan, with nothing agreed to yet.
[[nodiscard]] ReviewPlan planOf(const ReviewDraft &draft, const DraftPlacements &placements);

struct OutgoingComment
{
    LineRange range;
    QString body;
    /// What a renamed file was called.
    QString formerPath;

    bool operator==(const OutgoingComment &) const = default;
};

/// A review exactly as it goes to the forge.
struct OutgoingReview
{
    Verdict verdict = Verdict::Comment;
    QString body;
    QString head;
    QList<OutgoingComment> comments;

    bool operator==(const OutgoingReview &) const = default;
};

} // namespace proofdeck
