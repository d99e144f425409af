#include "app/review/delivery.h"

#include "app/review/deliverylookup.h"
#include "app/store/draftstore.h"
#include "app/store/lockfile.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

/// After a lost reply the server may still be writing, comment by comment, so we look more than once.
constexpr int looksAfterSilence = 3;
constexpr auto lockPoll = 100ms;
constexpr int lockPolls = 600;

Result<Lock> tryLockTopic(const Services &services, const TopicRef &ref)
{
    return tryLock(services.folders.data + u'/' + fingerprintOf({ref.key()}) + ".lock"_L1);
}

Task<Lock> lockTopic(Services services, TopicRef ref)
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
    if (const auto *reply = std::get_if<OutgoingReply>(&delivery.payload))
        return forge->reply(ref, reply->thread, reply->body);
    return forge->postComment(ref, std::get<QString>(delivery.payload));
}

bool mayHaveArrived(const Error &error)
{
    return error.kind == Error::Kind::OutcomeUnknown || error.kind == Error::Kind::Server;
}

std::unexpected<Error> arrivedInPart(const Receipt &receipt)
{
    return failure(
        Error::Kind::Refused,
        Tr::tr("The review is on the server, but without %1.")
            .arg(counted(receipt.missingComments, Tr::tr("1 of its comments"), Tr::tr("%1 of its comments"))),
        Tr::tr("Your draft is whole. Refresh, and take out what is there before you send the rest."));
}

/// The answer for `delivery` if an earlier attempt at it turns out to have arrived.
std::optional<Result<Receipt>> answerFromEarlier(const Services &services, const Findings &findings,
                                                 const Delivery &delivery)
{
    // Text from the draft leaves it on arrival, so it is new if it is there again. A command line is simply run again.
    const bool isFromDraft = !delivery.source.comments.isEmpty()
        || !std::ranges::all_of(delivery.source.texts, [](const QString &text) { return isBlank(text); });
    for (auto [earlier, receipt] : findings.arrivals) {
        const bool isRepeat = repeats(delivery, earlier);
        if (earlier.hasArrived ? isFromDraft || !isRepeat : !isRepeat && !overlap(earlier, delivery))
            continue;
        if (const auto forgotten = forgetAttempts(services.database, findings.topic.ref, earlier); !forgotten)
            return failure(forgotten);
        if (receipt.missingComments > 0)
            return arrivedInPart(receipt);
        if (!isRepeat)
            return failure(Error::Kind::Refused, Tr::tr("Your earlier attempt did arrive, so nothing was sent now."),
                           Tr::tr("What you changed since is kept; send it again if you still want to."));
        receipt.arrivedEarlier = true;
        return receipt;
    }
    return std::nullopt;
}

/// Empty if the forge does not show it. Even a refusal can leave comments behind, which this then clears.
Task<std::optional<Receipt>> readBack(Services services, ForgePtr forge, TopicRef ref, qint64 deliveryId, int looks)
{
    for (int look = 1;; ++look) {
        const auto findings = co_await lookForDeliveries(services.database, forge, ref);
        if (!findings)
            co_return failure(findings);
        for (const auto &[arrived, receipt] : findings->arrivals) {
            if (arrived.id == deliveryId)
                co_return receipt;
        }
        if (look == looks) {
            const auto cleared = co_await clearLeftovers(services.database, forge, *findings);
            co_return cleared ? Result<std::optional<Receipt>>() : failure(cleared);
        }
        if (const auto slept = co_await sleepFor(services.network, 4 * look * services.network->firstRetryDelay());
            !slept)
            co_return failure(slept);
    }
}

Task<Receipt> sendRecorded(Services services, ForgePtr forge, TopicRef ref, Delivery delivery)
{
    const DeliveryStore store(services.database, ref);
    const auto answer = co_await postPayload(forge, ref, delivery);
    const bool isRefused = !answer && !mayHaveArrived(answer.error());
    if (answer) {
        // Should this fail, the post is still found by its words.
        delivery.postId = *answer;
        std::ignore = store.update(delivery);
    }
    const auto found =
        co_await readBack(services, forge, ref, delivery.id, answer || isRefused ? 1 : looksAfterSilence);
    if (found && *found) {
        std::ignore = forgetAttempts(services.database, ref, delivery);
        co_return (*found)->missingComments > 0 ? arrivedInPart(**found) : Result<Receipt>(**found);
    }
    if (found && isRefused)
        std::ignore = store.remove(delivery.id);
    if (isRefused)
        co_return failure(answer);

    const QString cause = answer ? Tr::tr("The server took the post.") : answer.error().message;
    const QString advice = Tr::tr("Your text is kept. Send it again: Proofdeck first looks whether it has arrived.");
    if (!found)
        co_return failure(Error::Kind::OutcomeUnknown,
                          Tr::tr("%1 It could not be read back: %2").arg(cause, found.error().message), advice);
    co_return failure(answer ? Error::Kind::Server : answer.error().kind,
                      Tr::tr("%1 The post is not there.").arg(cause), advice);
}

} // namespace

Task<Receipt> deliver(Services services, ForgePtr forge, TopicRef ref, Delivery delivery, Precondition precondition)
{
    const auto lock = co_await lockTopic(services, ref);
    if (!lock)
        co_return failure(lock);
    auto before = co_await lookForDeliveries(services.database, forge, ref);
    if (before)
        before = co_await clearLeftovers(services.database, forge, *before);
    if (!before)
        co_return failure(before);
    if (const auto earlier = answerFromEarlier(services, *before, delivery))
        co_return *earlier;
    if (const auto unchanged = requireUnchangedSource(services, ref, delivery.source); !unchanged)
        co_return failure(unchanged);
    if (precondition) {
        // Read last, since the forge applies line numbers to whatever head it has when they arrive.
        const auto topic = co_await forge->topic(ref);
        if (const auto allowed = topic ? precondition(*topic, before->discussion) : failure(topic); !allowed)
            co_return failure(allowed);
    }

    recordExisting(delivery, before->discussion, before->sender);
    const auto id = DeliveryStore(services.database, ref).add(delivery);
    if (!id)
        co_return failure(id);
    delivery.id = *id;
    co_return co_await sendRecorded(services, forge, ref, delivery);
}

Task<qsizetype> settleDeliveries(Services services, ForgePtr forge, TopicRef ref)
{
    const auto recorded = DeliveryStore(services.database, ref).load();
    if (!recorded)
        co_return failure(recorded);
    if (std::ranges::all_of(*recorded, &Delivery::hasArrived) || !forge->hasToken())
        co_return 0;
    const auto lock = tryLockTopic(services, ref);
    if (!lock)
        co_return failure(lock);
    if (!*lock)
        co_return 0;
    auto findings = co_await lookForDeliveries(services.database, forge, ref);
    if (findings)
        findings = co_await clearLeftovers(services.database, forge, *findings);
    if (!findings)
        co_return failure(findings);
    co_return std::ranges::count_if(findings->arrivals, [](const Findings::Arrival &arrival) {
        return !arrival.delivery.hasArrived && arrival.receipt.missingComments == 0;
    });
}

} // namespace proofdeck
