#include "app/automation/watch/claim.h"

#include "app/automation/watch/queue.h"
#include "app/store/jobstore.h"

namespace proofdeck {

namespace {

constexpr auto claimReaction = "eyes"_L1;

Result<ClaimOutcome> storeClaim(const WatchContext &context, const Job &job, Job::Claim claim, ClaimOutcome outcome)
{
    const auto stored = JobStore(context.services.database).change(job.id, [&](Job &current) {
        return std::exchange(current.claim, claim) != claim;
    });
    return stored ? Result<ClaimOutcome>(outcome) : failure(stored);
}

/// By this job before a crash, or by another for the same comment, such as the one that it replaces.
Result<bool> isClaimedHere(const WatchContext &context, const Job &job)
{
    const auto jobs = listJobs(context.services);
    if (!jobs)
        return failure(jobs);
    return std::ranges::any_of(*jobs, [&](const Job &other) {
        return other.claim == Job::Claim::Ours && other.ref.key() == job.ref.key()
            && other.wake.request.id == job.wake.request.id;
    });
}

/// For a reaction that was there before us.
Task<ClaimOutcome> judgeOthersClaim(WatchContext context, Job job)
{
    const auto noted = storeClaim(context, job, Job::Claim::Theirs, ClaimOutcome::Held);
    if (!noted)
        co_return noted;
    const ForgePtr forge = context.poster.forge;
    const auto reactions = co_await forge->reactions().list(job.ref, job.wake.request);
    if (!reactions)
        co_return reactions.error().isDenial() ? Result<ClaimOutcome>(ClaimOutcome::Settled) : failure(reactions);
    const auto claim = std::ranges::find_if(*reactions, [&](const Reaction &reaction) {
        return reaction.content == claimReaction && reaction.user.is(context.poster.user.login);
    });
    if (claim == reactions->end())
        co_return ClaimOutcome::Settled;
    if (claim->created.secsTo(context.services.clock->now()) <= context.settings.watch.jobLimit.count())
        co_return ClaimOutcome::Held;

    const auto taken = storeClaim(context, job, Job::Claim::Ours, ClaimOutcome::Ours);
    // Made anew, so that it is fresh for a third watcher.
    for (const bool isSet : {false, true})
        std::ignore = co_await forge->reactions().setReaction(job.ref, job.wake.request, claimReaction, isSet);
    co_return taken;
}

} // namespace

Task<ClaimOutcome> claimRequest(WatchContext context, Job job)
{
    if (job.claim == Job::Claim::Theirs)
        co_return co_await judgeOthersClaim(context, job);
    const auto wasOurs = isClaimedHere(context, job);
    // Stored first, so that a watcher which dies now knows the reaction for its own.
    const auto ours = wasOurs ? storeClaim(context, job, Job::Claim::Ours, ClaimOutcome::Ours) : failure(wasOurs);
    if (!ours)
        co_return ours;
    const auto isNew = co_await context.poster.forge->reactions().addReaction(job.ref, job.wake.request, claimReaction);
    // It never left, so a reaction that turns up later is somebody else's.
    if (!isNew && isNew.error().isOutage() && !*wasOurs) {
        if (const auto undone = storeClaim(context, job, Job::Claim::Nobody, {}); !undone)
            co_return undone;
    }
    if (!isNew && (isNew.error().isOutage() || isNew.error().kind == Error::Kind::Cancelled))
        co_return failure(isNew);
    if (!isNew || *isNew || *wasOurs)
        co_return ours;
    co_return co_await judgeOthersClaim(context, job);
}

Task<> releaseRequest(WatchContext context, Job job)
{
    const auto removed =
        co_await context.poster.forge->reactions().setReaction(job.ref, job.wake.request, claimReaction, false);
    const auto stored = removed ? storeClaim(context, job, Job::Claim::Nobody, {}) : failure(removed);
    co_return stored ? Result<>() : failure(stored);
}

} // namespace proofdeck
