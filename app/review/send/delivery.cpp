#include "app/review/send/delivery.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/send/deliverylookup.h"
#include "app/review/send/leftovers.h"
#include "app/review/send/withdrawal.h"
#include "app/store/draftstore.h"
#include "app/store/lockfile.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

/// After a lost reply the server may still be writing, comment by comment, so we look more than once.
constexpr int looksAfterSilence = 3;
/// While it keeps adding comments, we wait this many pauses more.
constexpr int mostLooksAtWriting = 300;
constexpr auto lockPoll = 100ms;
constexpr int lockPolls = 600;

Result<Lock> tryLockTopic(const Services &services, const TopicRef &ref)
{
    const auto key = TopicIndex(services.database).sharedKey(ref);
    if (!key)
        return failure(key);
    return tryLock(services.folders.data + u'/' + fingerprintOf({*key}) + ".lock"_L1);
}

Task<Lock> lockTopic(Services services, TopicRef ref)
{
    for (int poll = 0; poll < lockPolls; ++poll) {
        if (const auto lock = tryLockTopic(services, ref); !lock || *lock)
            co_return lock;
        if (const auto slept = co_await sleepFor(services.network, lockPoll); !slept)
            co_return failure(slept);
    }
    co_return failure(Error::Kind::Refused,
                      Tr::tr("Another Proofdeck window or command is still sending to %1.").arg(ref.label()),
                      Tr::tr("Try again when it has finished."));
}

Result<> requireUnchangedSource(const DraftStore &store, const ReviewDraft &source)
{
    const auto draft = store.load();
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
        return forge->reviews().submitReview(ref, *review);
    if (const auto *reply = std::get_if<OutgoingReply>(&delivery.payload))
        return forge->reviews().reply(ref, reply->thread, reply->body);
    return forge->comments().postComment(ref, std::get<QString>(delivery.payload));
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
            .arg(Tr::tr("%n of its comments", nullptr, receipt.missingComments)),
        Tr::tr("Your draft is unchanged. Refresh, and remove the comments that did arrive before you send the rest."));
}

/// The answer for `delivery` if an earlier attempt at it turns out to have arrived.
std::optional<Result<Receipt>> answerFromEarlier(const DeliveryContext &context, const Findings &findings,
                                                 const Delivery &delivery)
{
    // Text from the draft leaves it on arrival, so it is new if it is there again. A command line is simply run again.
    const bool isFromDraft = !delivery.source.comments.isEmpty()
        || !std::ranges::all_of(delivery.source.texts, [](const QString &text) { return isBlank(text); });
    for (auto [earlier, receipt] : findings.arrivals) {
        const bool isRepeat = repeats(delivery, earlier);
        if (earlier.hasArrived ? isFromDraft || !isRepeat : !isRepeat && !overlap(earlier, delivery))
            continue;
        if (const auto marked = markReported(context, earlier, receipt); !marked)
            return failure(marked);
        if (receipt.missingComments > 0)
            return arrivedInPart(receipt);
        if (!isRepeat)
            return failure(Error::Kind::Refused, Tr::tr("Your earlier attempt did arrive, so nothing was sent now."),
                           Tr::tr("What you changed since is kept; send it again if you still want to."));
        receipt.arrivedEarlier = true;
        receipt.notices = findings.notices;
        return receipt;
    }
    return std::nullopt;
}

Task<> pauseBeforeLook(Services services, int look)
{
    return sleepFor(services.network, 4 * std::min(look, 2) * services.network->firstRetryDelay());
}

/// The topic as it is once no earlier attempt is under way or in the way.
Task<Findings> lookBeforeSending(DeliveryContext context)
{
    QStringList notices;
    for (int look = 1; look <= mostLooksAtWriting; ++look) {
        auto findings = co_await lookForDeliveries(context);
        if (findings)
            findings = co_await clearLeftovers(context, *findings);
        if (!findings)
            co_return findings;

        const bool isNews = !findings->misplaced.isEmpty() || !findings->notices.isEmpty();
        notices += findings->misplaced.values() + findings->notices;
        findings->notices = notices;
        // Leftovers may have been published just as they were cleared.
        if (!findings->isServerWriting && (!findings->hasDeleted || isNews))
            co_return findings;
        if (const auto slept = co_await pauseBeforeLook(context.services, look); !slept)
            co_return failure(slept);
    }
    co_return failure(Error::Kind::OutcomeUnknown, Tr::tr("The server is still writing your earlier attempt."),
                      Tr::tr("Nothing has left your draft. Try again later."));
}

const Arrival *arrivalOf(const Findings &findings, const Delivery &delivery)
{
    const auto found = std::ranges::find_if(findings.arrivals, [&](const Arrival &arrival) {
        return arrival.delivery.firstAttempt() == delivery.firstAttempt();
    });
    return found == findings.arrivals.end() ? nullptr : &*found;
}

/// Looks until the forge shows `delivery`, or cannot be expected to soon.
Task<Findings> readBack(DeliveryContext context, Delivery delivery)
{
    const int looks = delivery.postId || delivery.wasRefused ? 1 : looksAfterSilence;
    for (int look = 1;; ++look) {
        auto findings = co_await lookForDeliveries(context, delivery.id);
        if (!findings || arrivalOf(*findings, delivery) || findings->misplaced.contains(delivery.id))
            co_return findings;

        findings = noteLeftovers(context, *findings);
        if (!findings)
            co_return findings;
        if (look >= (findings->isServerWriting ? mostLooksAtWriting : looks)) {
            // Comments that have only stopped growing get until the next look.
            if (!delivery.wasRefused && findings->discussion.pending)
                co_return findings;
            co_return co_await clearLeftovers(context, *findings);
        }
        if (const auto slept = co_await pauseBeforeLook(context.services, look); !slept)
            co_return failure(slept);
    }
}

Result<Receipt> reportArrival(const DeliveryContext &context, const Findings &findings, const Arrival &arrival)
{
    Receipt receipt = arrival.receipt;
    receipt.notices = findings.notices;
    if (const auto marked = markReported(context, arrival.delivery, receipt); !marked)
        receipt.notices.append(marked.error().text());
    if (receipt.missingComments > 0)
        return arrivedInPart(receipt);

    const auto *review = std::get_if<OutgoingReview>(&arrival.delivery.payload);
    if (review && hasMovedSince(arrival.delivery, findings.topic))
        receipt.notices.append(
            Tr::tr("%1 changed while your review was on its way. The review is on %2, and the head is now %3.")
                .arg(context.ref.label(), shortCommit(review->head), shortCommit(findings.topic.revision().head)));
    return receipt;
}

Task<Receipt> sendRecorded(DeliveryContext context, Delivery delivery)
{
    const auto answer = co_await postPayload(context.forge, context.ref, delivery);
    delivery.wasRefused = !answer && !mayHaveArrived(answer.error());
    if (answer)
        delivery.postId = *answer;
    // Should this fail, the post is still found by its words.
    std::ignore = context.deliveries.update(delivery);

    const auto findings = co_await readBack(context, delivery);
    if (findings && findings->misplaced.contains(delivery.id))
        co_return failure(Error::Kind::Withdrawn, findings->misplaced.value(delivery.id),
                          Tr::tr("Look at what changed, and send it again."));
    if (const Arrival *arrival = findings ? arrivalOf(*findings, delivery) : nullptr)
        co_return reportArrival(context, *findings, *arrival);
    if (delivery.wasRefused)
        co_return failure(answer);

    const QString cause = answer ? Tr::tr("The server took the post.") : answer.error().message;
    const QString advice =
        Tr::tr("Nothing has left your draft. Send it again: Proofdeck first looks whether it has arrived.");
    if (!findings)
        co_return failure(Error::Kind::OutcomeUnknown,
                          Tr::tr("%1 It could not be read back: %2").arg(cause, findings.error().message), advice);
    co_return failure(answer ? Error::Kind::Server : answer.error().kind,
                      Tr::tr("%1 The post has not appeared so far.").arg(cause), advice);
}

/// Fills in all that a later look needs to know.
Result<Delivery> recordAttempt(const DeliveryContext &context, Delivery delivery, const Findings &before)
{
    const auto earlier = context.deliveriesOf(before.sender);
    if (!earlier)
        return failure(earlier);
    for (const Delivery &attempt : *earlier) {
        if (attempt.isOutstanding() && covers(delivery, attempt))
            delivery.retryOf = attempt.firstAttempt();
    }
    recordExisting(delivery, before.discussion, before.sender);
    if (const auto &pull = before.topic.pull) {
        delivery.checkedHead = pull->revision.head;
        delivery.checkedBase = pull->baseBranch;
    }

    const auto id = context.deliveries.add(delivery);
    if (!id)
        return failure(id);
    delivery.id = *id;
    return delivery;
}

bool needsLook(const QList<Delivery> &deliveries, const Discussion &discussion, const User &sender)
{
    const auto isNews = [](const Arrival &arrival) { return !arrival.delivery.hasArrived; };
    return std::ranges::any_of(deliveries, &Delivery::mayHaveLeftovers)
        || std::ranges::any_of(findArrivals(deliveries, discussion, sender), isNews);
}

Task<Settlement> settle(DeliveryContext context)
{
    const auto lock = tryLockTopic(context.services, context.ref);
    if (!lock)
        co_return failure(lock);
    if (!*lock)
        co_return Settlement();

    auto findings = co_await lookForDeliveries(context);
    if (findings)
        findings = co_await clearLeftovers(context, *findings);
    if (!findings)
        co_return failure(findings);

    Settlement settlement{.notices = findings->misplaced.values() + findings->notices};
    settlement.recovered = std::ranges::count_if(findings->arrivals, [](const Arrival &arrival) {
        return !arrival.delivery.hasArrived && arrival.receipt.missingComments == 0;
    });
    if (findings->isServerWriting)
        settlement.notices.append(
            Tr::tr("The server may still be writing the review that you sent. Your draft is kept."));
    settlement.needsReload = findings->hasDeleted || settlement.recovered > 0;
    co_return settlement;
}

/// The agent learns of its own arrivals when it next publishes. Only its extra copies cannot wait for that.
Task<Settlement> settleForAgent(DeliveryContext context, SnapshotPtr snapshot)
{
    const Services services = context.services.as(Role::Agent);
    auto recorded = context.deliveries.load();
    if (!recorded)
        co_return failure(recorded);
    recorded->removeIf(
        [&](const Delivery &delivery) { return !delivery.isReported || snapshot->viewer.is(delivery.sender); });
    if (recorded->isEmpty() || !hasAccount(services, context.ref.repo.server)
        || !needsLook(*recorded, snapshot->discussion, {recorded->first().sender}))
        co_return Settlement();

    const auto forge = co_await connectSignedIn(services, context.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    context.forge = *forge;
    co_return co_await settle(context);
}

} // namespace

Task<Receipt> deliver(Services services, ForgePtr forge, TopicRef ref, Delivery delivery, Precondition precondition)
{
    const DeliveryContext context = DeliveryContext::make(services, forge, ref);
    const auto lock = co_await lockTopic(services, ref);
    if (!lock)
        co_return failure(lock);

    auto before = co_await lookBeforeSending(context);
    if (!before)
        co_return failure(before);
    if (!delivery.sender.isEmpty() && !before->sender.is(delivery.sender))
        co_return failure(Error::Kind::Refused,
                          Tr::tr("This was written as %1, and you are signed in as %2, so nothing was sent.")
                              .arg(delivery.sender, before->sender.login));
    if (const auto earlier = answerFromEarlier(context, *before, delivery))
        co_return *earlier;
    if (const auto unchanged = requireUnchangedSource(context.drafts, delivery.source); !unchanged)
        co_return failure(unchanged);

    if (precondition) {
        // Read last, since the forge applies line numbers to whatever head it has when they arrive.
        const auto topic = co_await forge->topics().topic(ref);
        if (const auto allowed = topic ? precondition(*topic, before->discussion) : failure(topic); !allowed)
            co_return failure(allowed);
        before->topic = *topic;
    }

    const auto recorded = recordAttempt(context, delivery, *before);
    if (!recorded)
        co_return failure(recorded);
    auto receipt = co_await sendRecorded(context, *recorded);
    if (receipt)
        receipt->notices = before->notices + receipt->notices;
    co_return receipt;
}

Task<Settlement> settleDeliveries(Services services, ForgePtr forge, SnapshotPtr snapshot)
{
    const DeliveryContext context = DeliveryContext::make(services, forge, snapshot->topic.ref);
    const auto own = context.deliveriesOf(snapshot->viewer);
    if (!own)
        co_return failure(own);

    const bool looksForOwn = forge->hasToken() && needsLook(*own, snapshot->discussion, snapshot->viewer);
    auto settling = looksForOwn ? settle(context) : settleForAgent(context, snapshot);
    auto settlement = co_await settling;
    if (!settlement)
        co_return settlement;

    const auto doubled = co_await lookForDoubledIssues(context);
    if (doubled)
        settlement->notices += *doubled;
    else
        settlement->notices.append(
            Tr::tr("Whether the agent's issue was opened twice is still unknown. %1").arg(doubled.error().message));
    co_return settlement;
}

} // namespace proofdeck
