#pragma once

#include "models/domain/agentreport.h"
#include "models/domain/draft.h"
#include "models/domain/proposal.h"
#include "models/domain/question.h"
#include "models/domain/runkind.h"
#include "models/domain/target.h"
#include "models/domain/transcript.h"

#include <ranges>

namespace proofdeck {

/// What the agent is asked to do.
struct AgentTask
{
    /// Never null.
    const RunKind *kind = runkinds::comment();
    /// For a kind that is about a comment. 0 is the opening post. For a round, its summary.
    qint64 commentId = 0;
    /// For a kind whose subject is a `Question`.
    qint64 questionId = 0;

    bool operator==(const AgentTask &) const = default;
};

/// Where the instruction or the edited seed for a task is kept.
[[nodiscard]] inline TextSlot agentSlot(const AgentTask &task, TextSlot::Kind kind)
{
    if (task.kind->subject == RunKind::Subject::Question && kind == TextSlot::Kind::Instruction)
        return {TextSlot::Kind::Question, task.questionId};
    return {kind, task.kind->namesComment() ? task.commentId : task.kind->slotId};
}

/// A commit of the agent's edits in our clone.
struct StoredChanges
{
    /// Empty if there are none.
    QString commit;
    /// With its secrets masked.
    QByteArray patch;
    /// The names of the secrets that the commit holds.
    QStringList secrets;
};

/// An open thread as the agent was shown it.
struct OpenThread
{
    qint64 id = 0;
    /// In the run's head. An outdated thread has the lines that replaced its own, if those are known.
    LineRange range;
    /// The last that a person wrote there.
    QString author;
    QString comment;
    /// The run is to answer it.
    bool isAsked = false;

    bool operator==(const OpenThread &) const = default;
};

/// One conversation with the agent, from its seed to what it published.
struct Run
{
    enum class State { Running, Waiting, Publishing, Published, Silent, Failed, Cancelled, Discarded };

    qint64 id = 0;
    /// For a checkout, it has no number, and the repository of its remote if there is one.
    TopicRef ref;
    std::optional<Checkout> checkout;
    AgentTask task;
    /// Never null.
    const RunPolicy *policy = runpolicies::conversation();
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
    /// The files as a turn left them that failed, timed out or was cancelled. They are never published as they are.
    StoredChanges unfinished;
    /// What the sandbox refused in the last turn, each as it would be listed.
    QStringList refusedHosts;
    AgentReport report;
    /// Of a question.
    QList<Exchange> exchanges;
    /// Of a kind that `answersThreads`.
    QList<OpenThread> threads;

    [[nodiscard]] ReviewId review() const { return checkout ? ReviewId(*checkout) : ReviewId(ref); }
    /// What its clone and its conversations are kept under. A checkout's outlast signing out of a server.
    [[nodiscard]] RepoRef origin() const;
    [[nodiscard]] bool isQuestion() const { return task.kind->subject == RunKind::Subject::Question; }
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
    template<typename Action>
    [[nodiscard]] const Proposal *open() const
    {
        for (const Proposal &proposal : proposals | std::views::reverse) {
            if (proposal.is<Action>() && proposal.isOpen())
                return &proposal;
        }
        return nullptr;
    }
    /// The last of this kind that was published, or null.
    template<typename Action>
    [[nodiscard]] const Proposal *done() const
    {
        for (const Proposal &proposal : proposals | std::views::reverse) {
            if (proposal.is<Action>() && proposal.state == Proposal::State::Done)
                return &proposal;
        }
        return nullptr;
    }
    /// Adds a paragraph to each reply that waits with that outcome.
    void addToReplies(ProposedReply::Outcome outcome, const QString &paragraph);
    /// What the next turn starts from: the unfinished changes, or else those that wait for approval.
    [[nodiscard]] StoredChanges unpublishedChanges() const;
    /// “Answer to maya”, “Review”, “Triage”
    [[nodiscard]] QString title() const { return task.kind->texts.title(*this); }
};

/// Without its seed and transcript, and without the code and the words that are on the forge. What waits for approval
/// stays, as a draft does.
[[nodiscard]] Run withoutOthersText(Run run);

/// In JSON and in the store, in the order of the enum.
inline constexpr std::array runStateNames{"running"_L1, "waiting"_L1, "publishing"_L1, "published"_L1,
                                          "silent"_L1,  "failed"_L1,  "cancelled"_L1,  "discarded"_L1};

/// “Waits for approval”
[[nodiscard]] QString runStateText(Run::State state);

} // namespace proofdeck
