#include "app/review/delivery.h"

#include "app/store/draftstore.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLockFile>

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

/// A request held up on its way can arrive after we looked, so a post that was not found is looked for this long.
constexpr qint64 watchSeconds = qint64(24) * 60 * 60;
constexpr auto lockPoll = 100ms;
constexpr int lockPolls = 600;

/// The topic as the forge has it now, with the recorded posts that are in it.
struct Findings
{
    User sender;
    Topic topic;
    Discussion discussion;
    QList<std::pair<Delivery, Receipt>> arrived;
};

/// What the forge said to the post that was just sent.
struct Answer
{
    qint64 deliveryId = 0;
    std::optional<qint64> postId;
};

using TopicLock = std::shared_ptr<QLockFile>;

/// Null while another sender holds it. A lock whose process died is taken over.
Result<TopicLock> tryLockTopic(const Services &services, const TopicRef &ref)
{
    const auto lock =
        std::make_shared<QLockFile>(services.folders.data + u'/' + fingerprintOf({ref.key()}) + ".lock"_L1);
    lock->setStaleLockTime(0);
    if (lock->tryLock(0))
        return lock;
    if (lock->error() == QLockFile::LockFailedError)
        return nullptr;
    return failure(Error::Kind::Storage, Tr::tr("Cannot create a lock file in %1.").arg(services.folders.data),
                   Tr::tr("Check its permissions and the free space."));
}

Task<TopicLock> lockTopic(Services services, TopicRef ref)
{
    for (int poll = 0; poll < lockPolls; ++poll) {
        if (const auto lock = tryLockTopic(services, ref); !lock || *lock)
            co_return lock;
        if (const auto slept = co_await sleepFor(services.network, lockPoll); !slept)
            co_return failure(slept);
    }
    co_return failure(Error::Kind::Refused, Tr::tr("Another Proofdeck is still sending to %1.").arg(ref.label()),
                      Tr::tr("Try again when it has finished."));
}

/// Takes what a failed review left behind out of the pending review, and gives what remains of that.
Task<std::optional<PendingReview>> clearLeftovers(ForgePtr forge, TopicRef ref, Delivery delivery,
                                                  PendingReview pending)
{
    const QList<Comment> leftovers = findLeftovers(delivery, pending);
    pending.comments.removeIf([&](const InlineComment &onLine) { return leftovers.contains(onLine.comment); });
    const auto *review = std::get_if<OutgoingReview>(&delivery.payload);
    if (review && !delivery.hadPendingReview && pending.comments.isEmpty()
        && (isBlank(pending.body) || pending.body == review->body)) {
        if (const auto deleted = co_await forge->deletePendingReview(ref, pending.id); !deleted)
            co_return failure(deleted);
        co_return std::nullopt;
    }
    for (const Comment &leftover : leftovers) {
        if (const auto deleted = co_await forge->deleteComment(ref, leftover); !deleted)
            co_return failure(deleted);
    }
    co_return pending;
}

/// Closes the record of a post that arrived, and those of other attempts at it.
Result<> finishDelivery(const Services &services, const TopicRef &ref, const Delivery &arrived,
                        const QList<Delivery> &recorded)
{
    return services.database->transaction([&] {
        Result<> done = DraftStore(services.database, ref).removeSent(arrived.source);
        for (const Delivery &delivery : recorded) {
            if (done && overlap(delivery, arrived))
                done = DeliveryStore(services.database, ref).remove(delivery.id);
        }
        return done;
    });
}

/// The caller holds the topic's lock.
Task<Findings> lookForDeliveries(Services services, ForgePtr forge, TopicRef ref, Answer answer = {})
{
    auto senderTask = forge->viewer();
    const auto topic = co_await forge->topic(ref);
    const auto sender = co_await senderTask;
    if (!topic || !sender)
        co_return topic ? failure(sender) : failure(topic);
    const auto discussion = co_await forge->discussion(*topic, *sender);
    if (!discussion)
        co_return failure(discussion);
    const DeliveryStore store(services.database, ref);
    const auto recorded = store.load();
    if (!recorded)
        co_return failure(recorded);

    Findings findings{*sender, *topic, *discussion};
    for (const Delivery &delivery : *recorded) {
        const auto answeredId = delivery.id == answer.deliveryId ? answer.postId : std::nullopt;
        if (const auto receipt = findDelivered(delivery, *discussion, *sender, answeredId)) {
            if (const auto finished = finishDelivery(services, ref, delivery, *recorded); !finished)
                co_return failure(finished);
            findings.arrived.append({delivery, *receipt});
            continue;
        }
        if (findings.discussion.pending) {
            const auto remaining = co_await clearLeftovers(forge, ref, delivery, *findings.discussion.pending);
            if (!remaining)
                co_return failure(remaining);
            findings.discussion.pending = *remaining;
        }
        if (delivery.recorded.secsTo(QDateTime::currentDateTimeUtc()) > watchSeconds) {
            if (const auto removed = store.remove(delivery.id); !removed)
                co_return failure(removed);
        }
    }
    co_return findings;
}

Result<> requireUnchangedSource(const Services &services, const TopicRef &ref, const ReviewDraft &source)
{
    const auto draft = DraftStore(services.database, ref).load();
    if (!draft)
        return failure(draft);
    const auto hasComment = [&](const DraftComment &comment) { return draft->comment(comment.id); };
    const auto hasText = [&](TextSlot slot) { return isBlank(source.texts[slot]) || draft->texts.contains(slot); };
    if (std::ranges::all_of(source.comments, hasComment) && std::ranges::all_of(source.texts.keys(), hasText))
        return {};
    return failure(Error::Kind::Refused, Tr::tr("This draft was sent or discarded elsewhere in the meantime."),
                   Tr::tr("Refresh to see what is left of it."));
}

Task<qint64> postPayload(ForgePtr forge, TopicRef ref, const Delivery &delivery)
{
    if (const auto *review = std::get_if<OutgoingReview>(&delivery.payload))
        return forge->submitReview(ref, *review);
    return forge->postComment(ref, std::get<QString>(delivery.payload));
}

bool mayHaveArrived(const Error &error)
{
    return error.kind == Error::Kind::OutcomeUnknown || error.kind == Error::Kind::Server;
}

/// For a post that was sent and not found.
std::unexpected<Error> undelivered(const Result<qint64> &answer, const Result<Findings> &findings)
{
    if (!answer && !mayHaveArrived(answer.error()))
        return failure(answer);
    const QString cause = answer ? Tr::tr("The server took the post.") : answer.error().message;
    if (!findings)
        return failure(Error::Kind::OutcomeUnknown,
                       Tr::tr("%1 It could not be read back: %2").arg(cause, findings.error().message),
                       Tr::tr("Your text is kept. Sending again is safe: Proofdeck first looks whether it arrived."));
    if (answer)
        return failure(Error::Kind::Server, Tr::tr("The server took the post, but does not show it as it was sent."),
                       Tr::tr("Your text is kept. Look at the server before you send it again."));
    return failure(answer.error().kind, Tr::tr("%1 Nothing was posted.").arg(cause),
                   Tr::tr("Your text is kept; send it again."));
}

} // namespace

QString fingerprintOf(const QStringList &parts)
{
    const QByteArray joined = QJsonDocument(QJsonArray::fromStringList(parts)).toJson(QJsonDocument::Compact);
    return QString::fromLatin1(QCryptographicHash::hash(joined, QCryptographicHash::Sha256).toHex());
}

Task<Receipt> deliver(Services services, ForgePtr forge, TopicRef ref, Delivery delivery, Precondition precondition)
{
    const auto lock = co_await lockTopic(services, ref);
    if (!lock)
        co_return failure(lock);
    const auto before = co_await lookForDeliveries(services, forge, ref);
    if (!before)
        co_return failure(before);
    for (auto [earlier, receipt] : before->arrived) {
        receipt.arrivedEarlier = true;
        if (earlier.fingerprint == delivery.fingerprint)
            co_return receipt;
        if (overlap(earlier, delivery))
            co_return failure(Error::Kind::Refused, Tr::tr("Your earlier attempt did arrive, so nothing was sent now."),
                              Tr::tr("What you changed since is kept; send it again if you still want to."));
    }
    if (const auto unchanged = requireUnchangedSource(services, ref, delivery.source); !unchanged)
        co_return failure(unchanged);
    if (const auto allowed = precondition ? precondition(before->topic, before->discussion) : Result<>(); !allowed)
        co_return failure(allowed);

    const DeliveryStore store(services.database, ref);
    recordExisting(delivery, before->discussion, before->sender);
    delivery.recorded = QDateTime::currentDateTimeUtc();
    const auto id = store.add(delivery);
    if (!id)
        co_return failure(id);

    const auto answer = co_await postPayload(forge, ref, delivery);
    // Even a refusal can leave comments behind, so we look in every case.
    const auto after =
        co_await lookForDeliveries(services, forge, ref, {*id, answer ? std::optional(*answer) : std::nullopt});
    for (const auto &[arrived, receipt] : after ? after->arrived : decltype(after->arrived)()) {
        if (arrived.id == *id)
            co_return receipt;
    }
    if (after && !answer && !mayHaveArrived(answer.error()))
        std::ignore = store.remove(*id);
    co_return undelivered(answer, after);
}

Task<qsizetype> settleDeliveries(Services services, ForgePtr forge, TopicRef ref)
{
    const auto recorded = DeliveryStore(services.database, ref).load();
    if (!recorded)
        co_return failure(recorded);
    if (recorded->isEmpty() || !forge->hasToken())
        co_return 0;
    const auto lock = tryLockTopic(services, ref);
    if (!lock)
        co_return failure(lock);
    if (!*lock)
        co_return 0;
    const auto findings = co_await lookForDeliveries(services, forge, ref);
    if (!findings)
        co_return failure(findings);
    co_return findings->arrived.size();
}

} // namespace proofdeck
