#include "app/automation/run/takechanges.h"

#include "app/automation/run/knownsecrets.h"
#include "models/rules/commitmessage.h"
#include "models/rules/reply.h"

namespace proofdeck {

namespace {

/// `proposeFromAnswer` replaces it before anything is published.
QString provisionalMessage(const Run &run)
{
    return commitMessage(run, Settings().commitSubject, u"Keep the agent's changes"_s);
}

/// Why the changes are probably not what anyone wants pushed. Usually empty.
QString reasonNotToKeep(const WorktreeChanges &changes, const QByteArray &patch)
{
    if (patch.contains("\n+<<<<<<< ") && patch.contains("\n+>>>>>>> "))
        return Tr::tr("The changes hold conflict markers, so they are pushed only if you keep them.");
    if (changes.hasLeftBranch)
        return Tr::tr("The agent left another commit checked out, so its changes are pushed only if you keep them.");
    return {};
}

/// An earlier turn may have found a key that this program does not know, and so cannot see go.
Task<QStringList> unverifiableSecrets(LiveRunPtr live, Clone clone)
{
    StoredChanges earlier = live->run().unpublishedChanges();
    if (earlier.secrets.isEmpty())
        co_return QStringList();
    const auto seen = co_await secretsAddedBy(clone, earlier.commit, live->secrets());
    if (!seen)
        co_return seen;
    earlier.secrets.removeIf([&](const QString &name) { return seen->contains(name); });
    co_return earlier.secrets;
}

/// Commits `draft` on `branch` of our clone, and looks for secrets in it. Its patch has them masked.
Task<StoredChanges> storeChanges(LiveRunPtr live, Clone clone, CommitDraft draft, QString branch)
{
    // The author is settled when it is pushed.
    draft.author = {.login = live->run().agent, .email = u"agent@proofdeck.invalid"_s};
    const auto commit = co_await makeCommit(clone, draft);
    if (!commit)
        co_return failure(commit);
    if (const auto kept = co_await setBranch(clone, branch, *commit); !kept)
        co_return failure(kept);
    const auto patch = co_await diffBetween(clone, live->run().head, *commit);
    if (!patch)
        co_return failure(patch);
    auto secrets = co_await secretsAddedBy(clone, *commit, live->secrets());
    if (!secrets)
        co_return failure(secrets);
    const auto unknown = co_await unverifiableSecrets(live, clone);
    if (!unknown)
        co_return failure(unknown);
    *secrets += *unknown;
    secrets->removeDuplicates();
    co_return StoredChanges{*commit, live->secrets().masked(*patch), *secrets};
}

} // namespace

Task<TurnResult> takeChanges(LiveRunPtr live, TurnFolder turnFolder, QList<Proposal> proposals)
{
    const Run run = live->run();
    if (turnFolder.baseline.tree.isEmpty())
        co_return TurnResult{proposals};
    auto changes = co_await collectChanges(turnFolder.worktree, turnFolder.baseline);
    if (!changes)
        co_return failure(changes);
    if (!changes->leftOut.isEmpty())
        live->warn(u"changes"_s,
                   Tr::tr("Changes to %1 are left out, since they cannot be told from what your prepare command wrote.")
                       .arg(changes->leftOut.join(", "_L1)));
    const Proposal *waiting = run.open<ProposedChanges>();
    proposals.removeIf([](const Proposal &proposal) { return proposal.is<ProposedChanges>() && proposal.isOpen(); });
    if (changes->commit.tree.isEmpty())
        co_return TurnResult{proposals, waiting ? QByteArray() : run.patch};

    changes->commit.message = waiting ? waiting->body() : provisionalMessage(run);
    const auto stored = co_await storeChanges(live, turnFolder.worktree.clone, changes->commit, workBranch(run));
    if (!stored)
        co_return failure(stored);
    // In a checkout, applying them is the only choice that there is to make.
    const QString doubt = run.checkout ? QString() : reasonNotToKeep(*changes, stored->patch);
    if (!doubt.isEmpty())
        live->warn(u"changes"_s, doubt);
    // A review is no request for changes, so what it leaves behind is pushed only by choice.
    const bool isWanted = waiting ? waiting->isKept : run.task.kind->asksForChanges;
    propose(proposals,
            {.action = ProposedChanges{stored->commit, changes->commit.message},
             .isKept = isWanted && doubt.isEmpty(),
             .isAmended = waiting && waiting->isAmended,
             .state = waiting ? waiting->state : Proposal::State::Waiting,
             .secrets = stored->secrets});
    co_return TurnResult{proposals, stored->patch};
}

Task<> keepUnfinishedChanges(LiveRunPtr live, TurnFolder turnFolder)
{
    if (turnFolder.baseline.tree.isEmpty())
        co_return Result<>();
    // The run's own lifetime is closed by now if it was cancelled.
    const LifetimePtr limited = Lifetime::within(*live->services().network, std::chrono::minutes(5));
    turnFolder.worktree.clone.lifetime = limited;
    // One file that cannot be read would cost all the others.
    std::ignore = co_await runProgram(limited, {{u"chmod"_s, u"-R"_s, u"u+rX"_s, u"--"_s, turnFolder.worktree.folder}});
    auto changes = co_await collectChanges(turnFolder.worktree, turnFolder.baseline);
    if (!changes)
        co_return failure(changes);
    if (changes->commit.tree.isEmpty())
        co_return co_await dropUnfinishedChanges(live);
    changes->commit.message = provisionalMessage(live->run());
    const auto stored =
        co_await storeChanges(live, turnFolder.worktree.clone, changes->commit, unfinishedBranch(live->run()));
    if (!stored)
        co_return failure(stored);
    const auto kept = live->update([&](Run &run) { run.unfinished = *stored; });
    if (live->run().open<ProposedChanges>() && stored->patch == live->run().patch)
        co_return co_await dropUnfinishedChanges(live);
    live->step(u"unfinished"_s, Tr::tr("Kept its unfinished changes; a follow-up starts from them"));
    co_return kept;
}

Task<> dropUnfinishedChanges(LiveRunPtr live)
{
    if (live->run().unfinished.commit.isEmpty())
        co_return Result<>();
    const Clone clone{live->services().network, cloneFolder(live->services().folders.data, live->run().origin())};
    // A branch that stays costs only space.
    std::ignore = co_await setBranch(clone, unfinishedBranch(live->run()), {});
    co_return live->update([](Run &run) { run.unfinished = {}; });
}

} // namespace proofdeck
