#pragma once

#include "models/domain/agentreport.h"
#include "models/domain/draft.h"
#include "models/domain/target.h"
#include "models/domain/transcript.h"

namespace proofdeck {

/// What the agent is asked to do.
struct AgentTask
{
    enum class Kind { Comment, Review, Triage };

    Kind kind = Kind::Comment;
    qint64 commentId = 0;

    bool operator==(const AgentTask &) const = default;
};

/// Where the instruction or the edited seed for a task is kept.
[[nodiscard]] inline TextSlot agentSlot(const AgentTask &task, TextSlot::Kind kind)
{
    return {kind, task.kind == AgentTask::Kind::Comment ? task.commentId : TextSlot::wholeTopic};
}

/// What a run may do depends on whose work it is on.
enum class RunKind {
    /// An issue.
    Conversation,
    /// Somebody else's pull request, and any review.
    PullRequest,
    /// The agent's own pull request.
    Implementer,
};

/// One thing that the agent would publish.
struct Proposal
{
    /// In the order of publishing: words come last, so that they never claim what has not happened.
    enum class Kind { Changes, RemoveLabel, AddLabel, Issue, Edit, Review, Comment, Reply };
    enum class State {
        Waiting,
        /// An attempt began, and may have arrived.
        Tried,
        Done,
        /// A review that went into the person's draft.
        Drafted,
    };

    Kind kind = Kind::Reply;
    /// A label's name, an issue's title, a thread's place, or the commit that holds the changes.
    QString subject;
    /// For changes, the commit's message; for a label, what else adding it does.
    QString body;
    /// The comment that is edited, or whose thread is answered.
    std::optional<qint64> target;
    /// Of an issue.
    QStringList labels;
    Verdict verdict = Verdict::Comment;
    QList<DraftComment> comments;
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

    [[nodiscard]] bool isOpen() const { return state == State::Waiting || state == State::Tried; }
    [[nodiscard]] bool isDue() const { return isKept && isOpen(); }
    [[nodiscard]] bool needsText() const
    {
        return kind == Kind::Changes || kind == Kind::Edit || kind == Kind::Comment || kind == Kind::Reply;
    }
    /// “Add the label kind/bug”
    [[nodiscard]] QString text() const;
    /// What `secrets` means for it. Empty without any.
    [[nodiscard]] QString secretsText() const;
    bool operator==(const Proposal &) const = default;
};

/// The files as a turn left them that failed, timed out or was cancelled. They are never published as they are.
struct UnfinishedChanges
{
    /// In our clone. Empty if there are none.
    QString commit;
    QByteArray patch;
    QStringList secrets;
};

/// One conversation with the agent, from its seed to what it published.
struct Run
{
    enum class State { Running, Waiting, Publishing, Published, Silent, Failed, Cancelled, Discarded };

    qint64 id = 0;
    TopicRef ref;
    AgentTask task;
    RunKind kind = RunKind::Conversation;
    /// The name of the program in the settings.
    QString agent;
    QString seed;
    /// The commit that the agent worked on.
    QString head;
    /// Who wrote the comment, and where it is.
    QString requester;
    QUrl requestUrl;
    /// Names the request in what is posted, so that the forge itself shows it as answered. May be empty.
    QString trigger;
    /// Runs with the same memory continue one conversation.
    QString memory;
    /// A person agreed to run the agent on `head`, though its branch is not trusted.
    bool isBranchAccepted = false;
    QDateTime created;
    /// The watcher started it, so it counts towards the caps.
    bool isUnattended = false;
    /// As a person chose it. May be empty.
    QString model;

    State state = State::Running;
    /// Why it failed, or why publishing stopped.
    QString problem;
    QList<Proposal> proposals;
    Transcript transcript;
    /// Of its latest changes.
    QByteArray patch;
    UnfinishedChanges unfinished;
    /// What the sandbox refused in the last turn, each as it would be listed.
    QStringList refusedHosts;
    AgentReport report;

    [[nodiscard]] bool isBusy() const { return state == State::Running || state == State::Publishing; }
    [[nodiscard]] bool hasResult() const { return !proposals.isEmpty() || !unfinished.patch.isEmpty(); }
    /// What waits for approval comes before what is unfinished.
    [[nodiscard]] bool showsUnfinished() const { return !unfinished.patch.isEmpty() && state != State::Waiting; }
    [[nodiscard]] const QByteArray &shownPatch() const { return showsUnfinished() ? unfinished.patch : patch; }
    /// Publishing began, and stopped at something that still waits.
    [[nodiscard]] bool wasTried() const
    {
        return std::ranges::count(proposals, Proposal::State::Tried, &Proposal::state) > 0;
    }
    /// Changes were asked for and made, but are not kept, so that only a person can say what is still true.
    [[nodiscard]] bool hasDoubtfulChanges() const;
    /// Something waits, or its review is in the person's draft.
    [[nodiscard]] bool canBeDiscarded() const;
    /// The newest open proposal of this kind, or null.
    [[nodiscard]] const Proposal *open(Proposal::Kind kind) const;
    /// “Answer to maya”, “Review”, “Triage”
    [[nodiscard]] QString title() const;
};

/// Without its seed and transcript, and without the code and the words that are on the forge. What waits for approval
/// stays, as a draft does.
[[nodiscard]] Run withoutOthersText(Run run);

// The names in JSON and in the store, in the order of their enums.
inline constexpr std::array taskKindNames{"comment"_L1, "review"_L1, "triage"_L1};
inline constexpr std::array runKindNames{"conversation"_L1, "pull-request"_L1, "implementer"_L1};
inline constexpr std::array proposalKindNames{"changes"_L1, "remove-label"_L1, "add-label"_L1, "issue"_L1,
                                              "edit"_L1,    "review"_L1,       "comment"_L1,   "reply"_L1};
inline constexpr std::array runStateNames{"running"_L1, "waiting"_L1, "publishing"_L1, "published"_L1,
                                          "silent"_L1,  "failed"_L1,  "cancelled"_L1,  "discarded"_L1};

/// “Waits for approval”
[[nodiscard]] QString runStateText(Run::State state);

} // namespace proofdeck
