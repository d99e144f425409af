#include "app/review/land/merge.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/land/aftermerge.h"
#include "app/review/land/editpull.h"
#include "app/review/land/landingload.h"
#include "app/store/lockfile.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

using MergeState = PlannedMerge::State;

constexpr std::chrono::hours longestWaitForChecks(24);
/// A server can go on with a merge after a gateway has given up on it.
constexpr std::chrono::minutes longestMerge(5);
/// A job may be reported only when the one before it has ended, so passed checks are looked at again after this.
constexpr std::chrono::seconds secondLookDelay(2);

bool hasPassedSince(const Services &services, const PlannedMerge &plan, std::chrono::seconds time)
{
    return plan.planned.addSecs(time.count()) < services.clock->now();
}

struct MergeContext
{
    Services services;
    ForgePtr forge;
    Topic topic;
    /// One program at a time works on a pull request's merge.
    Lock lock;

    [[nodiscard]] MergeStore store() const { return mergeStore(services, topic.ref); }
};

Task<MergeContext> beginMergeStep(Services services, TopicRef ref)
{
    const auto lock = co_await awaitLock(services.network,
                                         services.folders.data + u"/merge-%1.lock"_s.arg(fingerprintOf({ref.key()})));
    if (!lock)
        co_return failure(lock);
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    if (const auto known = co_await identifyViewer(services); !known)
        co_return failure(known);
    const auto topic = co_await (*forge)->topics().topic(ref);
    if (!topic)
        co_return failure(topic);
    co_return MergeContext{services, *forge, *topic, *lock};
}

Result<> requireVersion(const Topic &topic, const MergeRequest &request)
{
    if (auto same = requireHead(topic, request.head); !same || topic.pull->baseBranch == request.base)
        return same;
    return failure(Error::Kind::HeadMoved,
                   Tr::tr("The base of %1 has changed from %2 to %3.")
                       .arg(topic.ref.label(), request.base, topic.pull->baseBranch),
                   Tr::tr("Look at it as it is now, and try again."));
}

/// Skipped ones alone may only be the first to be reported.
bool areGreen(const QList<Check> &checks)
{
    return havePassed(checks) && std::ranges::count(checks, Check::State::Passed, &Check::state) > 0;
}

/// An administrator's merge would pass over a rule that the forge has yet to report.
Task<Topic> onceChecked(MergeContext context)
{
    if (!context.topic.pull || !context.topic.pull->isBeingChecked)
        co_return context.topic;
    const auto checked = co_await awaitTopic(context.services, context.forge, context.topic.ref,
                                             [](const Topic &topic) { return !topic.pull->isBeingChecked; });
    if (!checked)
        co_return failure(checked);
    if (!*checked)
        co_return failure(Error::Kind::Server, Tr::tr("The server is still finding out whether it can be merged."),
                          Tr::tr("Try again in a moment."));
    co_return **checked;
}

struct Readiness
{
    QList<MergeObstacle> obstacles;
    QList<Check> checks;
    QList<Review> verdicts;

    [[nodiscard]] bool isPrevented() const { return std::ranges::any_of(obstacles, &MergeObstacle::prevents); }
};

/// Fails for all that waiting cannot mend, and unless it `mayWait`, for all that prevents the merge.
Task<Readiness> checkReadiness(MergeContext context, MergeRequest request, bool mayWait)
{
    const auto checked = co_await onceChecked(context);
    if (!checked)
        co_return failure(checked);
    const Topic &topic = *checked;
    if (!topic.pull || topic.state != Topic::State::Open)
        co_return failure(Error::Kind::Refused, mergeObstacles(topic, {}, {}, {}).first().explanation);
    if (const auto same = requireVersion(topic, request); !same)
        co_return failure(same);

    auto checksTask = context.forge->checks().list(topic.ref.repo, request.head);
    auto discussionTask = context.forge->comments().discussion(topic, {});
    const auto landing = co_await loadLanding(context.services, context.forge, topic, QList<Topic>());
    const auto checks = co_await checksTask;
    const auto discussion = co_await discussionTask;
    if (!landing)
        co_return failure(landing);
    if (!checks)
        co_return failure(checks);
    if (!discussion)
        co_return failure(discussion);

    const Readiness readiness{mergeObstacles(topic, discussion->reviews, *checks, *landing), *checks,
                              standingVerdicts(discussion->reviews)};
    QStringList reasons;
    for (const MergeObstacle &obstacle : readiness.obstacles) {
        if (obstacle.prevents && !(mayWait && obstacle.canBeAwaited()))
            reasons.append(obstacle.explanation);
    }
    if (reasons.isEmpty() && !landing->rules->methods.contains(request.method)) {
        QStringList names;
        for (const MergeMethod method : landing->rules->methods)
            names.append(nameIn(mergeMethodNames, method));
        reasons.append(Tr::tr("The repository allows only these methods: %1.").arg(names.join(", "_L1)));
    }
    if (!reasons.isEmpty())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("%1 cannot be merged. %2").arg(topic.ref.label(), reasons.join(u' ')));
    co_return readiness;
}

QString mergeCommitOf(const Topic &merged)
{
    return merged.pull->mergeCommit.isEmpty() ? merged.revision().head : merged.pull->mergeCommit;
}

/// For a pull request that is merged. The record stays until all is done, so that a later look does the rest.
Task<MergeOutcome> finishMerge(MergeContext context, MergeRequest request)
{
    const Topic topic = context.topic;
    MergeOutcome outcome{mergeCommitOf(topic)};
    const auto tidied = co_await tidyAfterMerge(context.services, context.forge, topic, request);
    if (!tidied)
        co_return failure(Error::Kind::OutcomeUnknown,
                          Tr::tr("%1 is merged, but its branch and what is stacked on it are not dealt with yet. %2")
                              .arg(topic.ref.label(), tidied.error().message),
                          Tr::tr("Merging again does only that."));
    outcome.notices = *tidied;
    if (const auto removed = context.store().remove(); !removed)
        co_return failure(removed);
    co_return outcome;
}

/// The record says that it is sent.
Task<MergeOutcome> sendMerge(MergeContext context, MergeRequest request)
{
    const TopicRef ref = context.topic.ref;
    const auto sent = co_await context.forge->merging().merge(ref, request);
    const bool mayBeMerged = sent || mayHaveActed(sent.error());
    const auto read = co_await awaitTopic(context.services, context.forge, ref, [mayBeMerged](const Topic &topic) {
        return !mayBeMerged || topic.state == Topic::State::Merged;
    });
    if (read && *read && (*read)->state == Topic::State::Merged && (mayBeMerged || requireHead(**read, request.head))) {
        context.topic = **read;
        co_return co_await finishMerge(context, request);
    }
    if (mayBeMerged)
        co_return failure(Error::Kind::OutcomeUnknown,
                          Tr::tr("%1 is not seen to be merged. %2")
                              .arg(ref.label(),
                                   !sent       ? sent.error().message
                                       : !read ? read.error().message
                                               : QString())
                              .trimmed(),
                          Tr::tr("It is safe to try again."));
    if (const auto removed = context.store().remove(); !removed)
        co_return failure(removed);
    const auto same = read && *read ? requireVersion(**read, request) : Result<>();
    co_return same ? failure(sent) : failure(same);
}

Task<MergeOutcome> mergeIfPassed(MergeContext context, PlannedMerge plan, QList<Check> passedBefore)
{
    const Topic topic = context.topic;
    if (hasPassedSince(context.services, plan, longestWaitForChecks))
        co_return failure(Error::Kind::Refused, Tr::tr("The checks did not pass within a day."));
    if (topic.state == Topic::State::Open && requireVersion(topic, plan.request)) {
        // Most looks end here, after two requests.
        const auto checks = co_await context.forge->checks().list(topic.ref.repo, plan.request.head);
        if (!checks)
            co_return failure(checks);
        if (!areGreen(*checks) || *checks != passedBefore)
            co_return MergeOutcome{.passed = areGreen(*checks) ? *checks : QList<Check>()};
    }

    const auto readiness = co_await checkReadiness(context, plan.request, true);
    if (!readiness)
        co_return failure(readiness);
    for (const Review &review : readiness->verdicts) {
        if (review.verdict == Verdict::RequestChanges && review.summary.created.addSecs(1) > plan.planned)
            co_return failure(Error::Kind::Refused,
                              Tr::tr("%1 has requested changes.").arg(review.summary.author.login));
    }
    if (readiness->isPrevented() || !areGreen(readiness->checks))
        co_return MergeOutcome();
    const PlannedMerge sending{plan.request, MergeState::Sent, context.services.clock->now()};
    if (const auto recorded = context.store().replace(plan, sending); !recorded)
        co_return failure(recorded);
    const auto outcome = co_await sendMerge(context, plan.request);
    if (const auto restored = !outcome && outcome.error().isOutage() ? context.store().save(plan) : Result<>();
        !restored)
        co_return failure(restored);
    co_return outcome;
}

bool waitingMayMend(const Error &error)
{
    return error.isOutage() || mayHaveActed(error);
}

Task<> sleepByClock(Services services, std::chrono::milliseconds delay)
{
    const LifetimePtr sleeping = Lifetime::within(*services.network);
    QObject alarm;
    services.clock->after(delay, &alarm, [sleeping] {
        QMetaObject::invokeMethod(sleeping.get(), [sleeping] { sleeping->close(); }, Qt::QueuedConnection);
    });
    co_await sleeping->until(sleeping.get(), &QObject::destroyed);
    co_return services.network->isClosed() ? cancelled() : Result<>();
}

} // namespace

MergeStore mergeStore(const Services &services, const TopicRef &ref)
{
    return {services.database, ownKey(services, ref)};
}

Task<MergeOutcome> mergePull(Services services, TopicRef ref, MergeRequest request, bool waitsForChecks)
{
    const auto context = co_await beginMergeStep(services, ref);
    if (!context)
        co_return failure(context);
    const auto earlier = context->store().load();
    if (!earlier)
        co_return failure(earlier);
    if (*earlier && context->topic.state == Topic::State::Merged)
        co_return co_await finishMerge(*context, (*earlier)->request);

    const auto readiness = co_await checkReadiness(*context, request, waitsForChecks);
    if (!readiness)
        co_return failure(readiness);
    if (waitsForChecks && readiness->checks.isEmpty() && !readiness->isPrevented())
        co_return failure(Error::Kind::Refused, Tr::tr("%1 has no checks to wait for.").arg(ref.label()),
                          Tr::tr("Merge it now, or try again once they have started."));
    bool waits = waitsForChecks && (readiness->isPrevented() || !areGreen(readiness->checks));
    if (waitsForChecks && !waits) {
        if (const auto slept = co_await sleepFor(services.network, secondLookDelay); !slept)
            co_return failure(slept);
        const auto again = co_await context->forge->checks().list(ref.repo, request.head);
        waits = !again || *again != readiness->checks;
    }
    const PlannedMerge plan{request, waits ? MergeState::WaitingForChecks : MergeState::Sent, services.clock->now()};
    if (const auto recorded = context->store().save(plan); !recorded)
        co_return failure(recorded);

    Result<MergeOutcome> outcome;
    if (!waits)
        outcome = co_await sendMerge(*context, request);
    if (outcome)
        outcome->obstacles = readiness->obstacles;
    co_return outcome;
}

Task<MergeOutcome> advanceMerge(Services services, TopicRef ref, QList<Check> passedBefore)
{
    const auto context = co_await beginMergeStep(services, ref);
    const MergeStore store = mergeStore(services, ref);
    const auto stored = store.load();
    if (!stored)
        co_return failure(stored);
    // Another program may have seen it through.
    if (!*stored && context && context->topic.state == Topic::State::Merged)
        co_return MergeOutcome{mergeCommitOf(context->topic)};
    if (!*stored)
        co_return failure(Error::Kind::Cancelled, Tr::tr("No merge of %1 waits for checks.").arg(ref.label()));
    if ((*stored)->state == MergeState::GivenUp)
        co_return failure(Error::Kind::Refused, (*stored)->problem);

    PlannedMerge plan = **stored;
    Result<MergeOutcome> outcome;
    if (!context)
        outcome = failure(context);
    else if (context->topic.state == Topic::State::Merged)
        outcome = co_await finishMerge(*context, plan.request);
    else if (plan.state == MergeState::Sent && !hasPassedSince(services, plan, longestMerge))
        outcome = MergeOutcome();
    else if (plan.state == MergeState::Sent)
        outcome = failure(Error::Kind::Refused, Tr::tr("The request to merge did not reach the server."));
    else
        outcome = co_await mergeIfPassed(*context, plan, passedBefore);
    // A merge that was sent may have happened, whatever keeps us from looking.
    if (outcome || waitingMayMend(outcome.error()) || (!context && plan.state == MergeState::Sent))
        co_return outcome;

    plan.state = MergeState::GivenUp;
    plan.problem = outcome.error().message;
    if (const auto saved = store.save(plan); !saved)
        co_return failure(saved);
    co_return outcome;
}

Task<MergeOutcome> pursueMerge(Services services, TopicRef ref)
{
    constexpr std::chrono::seconds shortest = secondLookDelay;
    constexpr std::chrono::seconds longest(30);
    QList<Check> passed;
    for (auto delay = shortest;; delay = std::min(delay + shortest, longest)) {
        const auto outcome = co_await advanceMerge(services.inBackground(), ref, passed);
        if (outcome ? outcome->isMerged()
                    : outcome.error().kind == Error::Kind::Cancelled || !waitingMayMend(outcome.error()))
            co_return outcome;
        passed = outcome.value_or(MergeOutcome()).passed;
        if (const auto slept = co_await sleepByClock(services, passed.isEmpty() ? delay : shortest); !slept)
            co_return failure(slept);
    }
}

Result<> cancelMerge(const Services &services, const TopicRef &ref)
{
    const MergeStore store = mergeStore(services, ref);
    return services.database->transaction([&]() -> Result<> {
        const auto plan = store.load();
        if (!plan)
            return failure(plan);
        if (!*plan || (*plan)->state == MergeState::Sent)
            return failure(Error::Kind::NotFound, Tr::tr("No merge of %1 waits for checks.").arg(ref.label()));
        return store.remove();
    });
}

Result<QList<TopicRef>> mergesUnderWay(const Services &services)
{
    const auto topics = ownTopicsIn(services, {u"planned_merge"_s});
    if (!topics)
        return failure(topics);
    QList<TopicRef> refs;
    for (const StoredTopic &topic : *topics) {
        const auto plan = MergeStore(services.database, topic.key).load();
        if (!plan)
            return failure(plan);
        if (*plan && (*plan)->state != MergeState::GivenUp)
            refs.append(topic.ref);
    }
    return refs;
}

} // namespace proofdeck
