#include "app/automation/publish/applychanges.h"

#include "app/automation/run/checkoutcopy.h"
#include "app/git/interdiff.h"
#include "app/git/workingfiles.h"
#include "app/review/local/checkoutload.h"

namespace proofdeck {

namespace {

std::unexpected<Error> collisionIn(const QStringList &paths)
{
    return failure(Error::Kind::Conflict,
                   Tr::tr("Nothing was applied, since the agent's changes collide with what is in your files now: %1.")
                       .arg(paths.join(", "_L1)),
                   Tr::tr("Discard them and send the review again, or undo your own edit and apply again."));
}

/// From the files as they are now to the same files with the changes of `commit`.
Task<QByteArray> patchOntoFiles(LiveRunPtr live, QString commit)
{
    const Run run = live->run();
    const auto now = co_await loadCheckout(live->services(), *run.checkout);
    if (!now)
        co_return failure(now);
    const QString head = (*now)->topic.revision().head;
    const auto clone = co_await copyVersion(live, *now, head);
    if (!clone)
        co_return failure(clone);
    const auto merged = co_await mergeChanges(*clone, run.head, head, commit);
    if (!merged)
        co_return failure(merged);
    if (!merged->conflicts.isEmpty())
        co_return collisionIn(merged->conflicts);
    co_return co_await clone->git().run({u"diff-tree"_s, u"--patch"_s, u"--binary"_s, head, merged->tree});
}

Task<> applyPatch(LiveRunPtr live, QByteArray patch)
{
    const Checkout checkout = *live->run().checkout;
    const auto location = locateCheckout(checkout.folder);
    if (!location)
        co_return failure(location);
    const auto state = co_await readCheckoutState(live->lifetime(), *location, {});
    if (!state)
        co_return failure(state);
    const auto files = openWorkingFiles(versionStoreOf(live->services(), checkout), *state);
    if (!files)
        co_return failure(files);
    const auto applied = co_await applyToWorkingFiles(*files, patch);
    // An ignored file is in the way, or one that was saved this very moment.
    static const QRegularExpression refused(uR"(error: ([^:]+): (?:already exists|patch does not apply))"_s);
    if (const auto match = refused.match(applied ? QString() : applied.error().message); match.hasMatch())
        co_return collisionIn({match.captured(1)});
    co_return applied;
}

} // namespace

Task<> applyChanges(LiveRunPtr live)
{
    const Proposal *waiting = live->run().open<ProposedChanges>();
    if (!waiting || !waiting->isDue())
        co_return Result<>();
    const QString key = waiting->key;
    const auto patch = co_await patchOntoFiles(live, waiting->as<ProposedChanges>()->commit);
    if (!patch)
        co_return failure(patch);
    // It is empty after an attempt whose success was not recorded.
    if (!patch->isEmpty()) {
        if (const auto applied = co_await applyPatch(live, *patch); !applied)
            co_return applied;
    }
    live->step(u"apply"_s, Tr::tr("Applied the changes to %1").arg(live->run().checkout->label()));
    co_return live->update(
        [&](Run &run) { std::ranges::find(run.proposals, key, &Proposal::key)->state = Proposal::State::Done; });
}

} // namespace proofdeck
