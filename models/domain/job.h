#pragma once

#include "models/domain/discussion.h"
#include "models/domain/forecast.h"
#include "models/domain/result.h"
#include "models/domain/run.h"

#include <QJsonObject>

namespace proofdeck {

/// Something on a topic that calls for one run.
struct Wake
{
    /// The same in every program that sees it, and different for each edit. For requests that were
    /// joined, it is their keys with a full stop between two.
    QString key;
    AgentTask task;
    /// Absent for a label, a request for a review or failed checks.
    std::optional<TriggerReason> reason;
    QString explanation;
    /// Who asked, what they wrote and when. For an event it stands for the opening post, with that event's actor and
    /// time.
    Comment request;
    /// The other comments by the same person that wake the agent.
    QList<qint64> companions;

    /// A `reasonName`, `label`, `checks` or `review-request`.
    [[nodiscard]] QString reasonText() const;
    /// Who asked and how they began, or else the explanation. On one line.
    [[nodiscard]] QString summary() const;
    [[nodiscard]] bool isMention() const
    {
        return reason == TriggerReason::Mention || reason == TriggerReason::EditedMention;
    }
    [[nodiscard]] bool isSoft() const { return reason == TriggerReason::AgentArtifact; }
};

/// By the id of each comment, a fingerprint of its text. The opening post's covers the title too.
using TextPrints = QMap<qint64, QString>;

/// A wake in the queue.
struct Job
{
    enum class State {
        /// For a person to send or dismiss.
        Waiting,
        Queued,
        Running,
        Publishing,
        /// Its run's result waits for a person.
        Approval,
        Done,
        Failed,
        Cancelled,
        Superseded,
        Dismissed,
    };
    /// Who has put the `eyes` reaction on its request.
    enum class Claim { Nobody, Ours, Theirs };

    qint64 id = 0;
    TopicRef ref;
    QString title;
    Wake wake;
    /// The first comment of the request's thread, or the request itself in the conversation. Absent if the lookup
    /// failed.
    std::optional<qint64> root;
    QString memory;
    /// The request whose turn this one cancelled.
    std::optional<Comment> superseded;
    /// It may run without a person.
    bool isCleared = false;

    State state = State::Waiting;
    /// Why it is in that state. May be empty.
    QString note;
    /// A person runs it, and its state is its run's.
    bool isHandedOver = false;
    qint64 runId = 0;
    int attempts = 0;
    QDateTime notBefore;
    /// The kind of notice that is still to be posted. Usually empty.
    QString notice;
    /// The run of the request that it replaced, whose files it starts from. Usually 0.
    qint64 supersededRunId = 0;
    /// The topic's texts when it was cleared.
    TextPrints clearedTexts;
    Claim claim = Claim::Nobody;
    /// A person has put it back in the queue.
    bool isRetried = false;
    /// Its agent waits for leave to do something. Known only to the program that runs it, and never stored.
    bool asksPermission = false;

    [[nodiscard]] bool isActive() const { return state == State::Running || state == State::Publishing; }
    [[nodiscard]] bool isFinished() const { return state >= State::Done; }
    [[nodiscard]] bool needsPerson() const
    {
        return state == State::Waiting || state == State::Approval || asksPermission;
    }
    /// A request that was replaced stays finished.
    [[nodiscard]] bool canBeRetried() const
    {
        return state == State::Failed || state == State::Cancelled || state == State::Dismissed;
    }
};

inline constexpr std::array jobStateNames{"waiting"_L1, "queued"_L1, "running"_L1,   "publishing"_L1, "approval"_L1,
                                          "done"_L1,    "failed"_L1, "cancelled"_L1, "superseded"_L1, "dismissed"_L1};

/// “Waits for you”
[[nodiscard]] QString jobStateText(Job::State state);

/// As it is stored, and as the command line prints it. Keys may be added, and never changed.
[[nodiscard]] QJsonObject jobJson(const Job &job);
/// Fails for a damaged record, and for a kind or a state that this version does not know.
[[nodiscard]] Result<Job> parseJob(const QJsonObject &json);

} // namespace proofdeck
