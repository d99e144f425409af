#pragma once

#include "app/store/topicstore.h"
#include "models/domain/discussion.h"
#include "models/domain/draft.h"

#include <variant>

namespace proofdeck {

/// For a forge whose replies name their thread. Of the thread, only its id is recorded.
struct OutgoingReply
{
    Thread thread;
    QString body;
};

/// A post that the forge would store twice if it were sent twice. It is recorded before it leaves, so that after a
/// lost reply or a crash we can look for it instead of guessing.
struct Delivery
{
    qint64 id = 0;
    /// A review, the text of a comment in the conversation, or a reply.
    std::variant<OutgoingReview, QString, OutgoingReply> payload;
    /// The part of the draft that it uses up. Of the comments, only ids and bodies are recorded.
    ReviewDraft source;
    /// Equal for two attempts to say the same thing, even if a push moved the lines in between.
    QString fingerprint;

    /// The login that sends it. Empty stands for whoever is signed in.
    QString sender;
    /// What the sender had on the forge beforehand, so that an older post with the same words is not taken for it.
    QList<qint64> knownReviews;
    QList<qint64> knownComments;
    bool hadPendingReview = false;

    /// The forge's id for it, once the forge has answered or shown it.
    std::optional<qint64> postId;
    /// It was read back whole and has left the draft.
    bool hasArrived = false;
    /// Whatever it left in a pending review was taken out.
    bool isClearedUp = false;
    /// The server said no, or was never reached, so nothing more will come of it.
    bool wasRefused = false;
    /// Its sender has been told that this attempt or a later one arrived.
    bool isReported = false;
    /// The id of the first attempt to say this, or 0 if this is the first.
    qint64 retryOf = 0;

    /// The pull request's head and base branch at the last check before sending.
    QString checkedHead;
    QString checkedBase;
    /// It arrived after one of those had changed, and is to be withdrawn.
    bool isMisplaced = false;

    /// How many of its comments were last seen in a pending review, and since when there have been so many.
    qsizetype pendingComments = 0;
    QDateTime pendingSince;

    /// Equal for all attempts to say one thing once.
    [[nodiscard]] qint64 firstAttempt() const { return retryOf == 0 ? id : retryOf; }
    /// Neither it nor another attempt is known to have arrived, so the same words again are a retry.
    [[nodiscard]] bool isOutstanding() const { return !hasArrived && !isReported; }
    /// Some of its comments may be in a pending review.
    [[nodiscard]] bool mayHaveLeftovers() const { return !hasArrived && !isClearedUp; }
};

/// No gateway holds a request for longer. The same words after that are meant.
inline constexpr std::chrono::seconds longestDelivery = std::chrono::minutes(15);

/// An issue that the agent opened while an earlier attempt at it was unaccounted for.
struct RetriedIssue
{
    /// The key of the `AgentMark` that both would carry.
    QString mark;
    /// Before the first attempt.
    QDateTime began;
    QDateTime retried;
};

/// The deliveries of all senders on one topic.
class DeliveryStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    /// Oldest first. A request held up on its way can arrive after we looked, so a record lasts until a day after it
    /// was marked as arrived or cleared up.
    [[nodiscard]] Result<QList<Delivery>> load() const;
    Result<qint64> add(const Delivery &delivery) const;
    Result<> update(const Delivery &delivery) const;
    Result<> remove(qint64 id) const;
    /// On all topics.
    Result<> removeExpired() const;

    [[nodiscard]] Result<QList<RetriedIssue>> retriedIssues() const;
    Result<> addRetriedIssue(const RetriedIssue &issue) const;
    Result<> removeRetriedIssue(const QString &mark) const;
};

} // namespace proofdeck
