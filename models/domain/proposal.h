#pragma once

#include "models/domain/draft.h"
#include "models/domain/text.h"

#include <QStringList>
#include <QUrl>

#include <optional>
#include <variant>

namespace proofdeck {

/// The order of publishing. Words come late, so that they never claim what has not happened.
enum class PublishStage {
    Push,
    OpenPull,
    RemoveLabels,
    AddLabels,
    OpenIssues,
    Edit,
    Review,
    Comment,
    Reply,
    MoveStage
};

/// What all proposals of one kind have in common.
struct ProposalKind
{
    /// What it makes on the forge.
    enum class Effect { Commit, Pull, LabelChange, Issue, Post };
    /// Whether a person may reword its body, and may leave that empty.
    enum class Body { Fixed, Optional, Required };

    /// In JSON, in the store and in logs.
    QLatin1StringView name;
    PublishStage stage;
    Effect effect;
    Body body;
};

struct ProposedChanges
{
    static constexpr ProposalKind kind{"changes"_L1, PublishStage::Push, ProposalKind::Effect::Commit,
                                       ProposalKind::Body::Required};

    /// In our clone.
    QString commit;
    QString message;

    bool operator==(const ProposedChanges &) const = default;
};

/// From the run's commit into the default branch.
struct ProposedPull
{
    static constexpr ProposalKind kind{"pull-request"_L1, PublishStage::OpenPull, ProposalKind::Effect::Pull,
                                       ProposalKind::Body::Required};

    QString branch;
    /// As in a commit's message, the first line is the title.
    QString text;

    [[nodiscard]] QString title() const { return text.trimmed().section(u'\n', 0, 0).trimmed(); }
    [[nodiscard]] QString description() const { return text.trimmed().section(u'\n', 1).trimmed(); }

    bool operator==(const ProposedPull &) const = default;
};

/// How far the agent has got with an issue. Proofdeck says it with the labels that the repository's config names.
enum class IssueStage { Planned, Started, Opened, Stopped, Blocked };

/// Only Proofdeck proposes it. No tool does.
struct ProposedStage
{
    static constexpr ProposalKind kind{"stage"_L1, PublishStage::MoveStage, ProposalKind::Effect::LabelChange,
                                       ProposalKind::Body::Fixed};

    IssueStage stage = IssueStage::Planned;

    bool operator==(const ProposedStage &) const = default;
};

struct ProposedLabelRemoval
{
    static constexpr ProposalKind kind{"remove-label"_L1, PublishStage::RemoveLabels, ProposalKind::Effect::LabelChange,
                                       ProposalKind::Body::Fixed};

    QString label;

    bool operator==(const ProposedLabelRemoval &) const = default;
};

struct ProposedLabelAddition
{
    static constexpr ProposalKind kind{"add-label"_L1, PublishStage::AddLabels, ProposalKind::Effect::LabelChange,
                                       ProposalKind::Body::Fixed};

    QString label;
    /// Which other labels it pushes out, in sentences.
    QString sideEffects;

    bool operator==(const ProposedLabelAddition &) const = default;
};

struct ProposedIssue
{
    static constexpr ProposalKind kind{"issue"_L1, PublishStage::OpenIssues, ProposalKind::Effect::Issue,
                                       ProposalKind::Body::Optional};

    QString title;
    QString body;
    QStringList labels;

    bool operator==(const ProposedIssue &) const = default;
};

/// A new text for one of the agent's own comments.
struct ProposedEdit
{
    static constexpr ProposalKind kind{"edit"_L1, PublishStage::Edit, ProposalKind::Effect::Post,
                                       ProposalKind::Body::Required};

    qint64 commentId = 0;
    QString body;

    bool operator==(const ProposedEdit &) const = default;
};

struct ProposedReview
{
    static constexpr ProposalKind kind{"review"_L1, PublishStage::Review, ProposalKind::Effect::Post,
                                       ProposalKind::Body::Optional};

    Verdict verdict = Verdict::Comment;
    QString summary;
    QList<DraftComment> comments;

    bool operator==(const ProposedReview &) const = default;
};

/// Where a comment or a reply goes.
struct PostPlace
{
    /// Absent for the conversation.
    std::optional<qint64> threadId;
    /// The thread's file and lines, for a person to read.
    QString lines;

    bool operator==(const PostPlace &) const = default;
};

/// Made through a tool. A run may have many.
struct ProposedComment
{
    static constexpr ProposalKind kind{"comment"_L1, PublishStage::Comment, ProposalKind::Effect::Post,
                                       ProposalKind::Body::Required};

    PostPlace place;
    QString body;

    bool operator==(const ProposedComment &) const = default;
};

/// What a turn ends with: its answer, and one for each thread that it answers.
struct ProposedReply
{
    static constexpr ProposalKind kind{"reply"_L1, PublishStage::Reply, ProposalKind::Effect::Post,
                                       ProposalKind::Body::Required};

    enum class Outcome {
        None,
        /// What the agent says of a thread's point. Once it is published, `Fixed` names the run's commit.
        Fixed,
        Declined,
        /// It names the run's commit, if there is one.
        Pushed,
        /// It links the run's pull request.
        Opened,
    };

    PostPlace place;
    QString body;
    Outcome outcome = Outcome::None;

    bool operator==(const ProposedReply &) const = default;
};

/// The order here means nothing. An alternative that is added does not compile until it can be shown, stored, revised
/// and published.
using ProposedAction =
    std::variant<ProposedChanges, ProposedPull, ProposedStage, ProposedLabelRemoval, ProposedLabelAddition,
                 ProposedIssue, ProposedEdit, ProposedReview, ProposedComment, ProposedReply>;

/// One thing that the agent would publish, and how far that has got.
struct Proposal
{
    enum class State {
        Waiting,
        /// An attempt began, and may have arrived.
        Tried,
        Done,
        /// A review that went into the person's draft.
        Drafted,
    };

    ProposedAction action;
    /// Unique everywhere. A post carries it, so that it can be found on the forge.
    QString key;
    bool isKept = true;
    /// A person reworded it.
    bool isAmended = false;
    State state = State::Waiting;
    /// Where it was published.
    QUrl url;
    /// The names of the secrets that were found in it. In words they are masked; changes still hold them.
    QStringList secrets;

    template<typename Action>
    [[nodiscard]] bool is() const
    {
        return std::holds_alternative<Action>(action);
    }
    /// Null if it is of another kind.
    template<typename Action>
    [[nodiscard]] const Action *as() const
    {
        return std::get_if<Action>(&action);
    }
    [[nodiscard]] ProposalKind kind() const;

    [[nodiscard]] bool isOpen() const { return state == State::Waiting || state == State::Tried; }
    [[nodiscard]] bool isDue() const { return isKept && isOpen(); }

    /// “Add the label kind/bug”
    [[nodiscard]] QString title() const;
    /// The text under its title: a commit's message, a post's words, or what else a label does.
    [[nodiscard]] QString body() const;
    void setBody(const QString &body);
    /// Those of a review.
    [[nodiscard]] QList<DraftComment> lineComments() const;
    /// The thread that it posts in, if any.
    [[nodiscard]] std::optional<qint64> threadId() const;
    /// Every text in it that could hold a secret.
    [[nodiscard]] QList<QString *> texts();
    /// What `secrets` means for it. Empty without any.
    [[nodiscard]] QString secretsText() const;

    bool operator==(const Proposal &) const = default;
};

/// Adds it in the order of publishing, in place of an open one that it revises.
void propose(QList<Proposal> &proposals, Proposal proposal);
/// Only takes out what `later` would revise. What a person reworded stays, dropped.
void withdrawRevised(QList<Proposal> &proposals, const ProposedAction &later);

} // namespace proofdeck
