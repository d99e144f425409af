#include "app/automation/run/turnfolder.h"

#include "app/automation/run/checkoutcopy.h"
#include "app/automation/run/prepare.h"
#include "app/automation/run/sandboxing.h"
#include "app/automation/run/turnrecovery.h"
#include "app/sandbox/agentsecrets.h"
#include "models/domain/fingerprint.h"

#include <QDir>

namespace proofdeck {

namespace {

/// What agents are known to load and run from a checkout. In the sandbox too, it could use the agent's key.
QStringList agentConfigPatterns()
{
    return u".omp .pi .opencode opencode.json* .claude .codex .gemini .cursor .goose .mcp.json .env bunfig.toml"_s
        .split(u' ');
}

Task<bool> hasCommit(Clone clone, QString commit)
{
    if (!isCommitId(commit))
        co_return false;
    co_return co_await clone.git().test({u"rev-parse"_s, u"--quiet"_s, u"--verify"_s, commit + "^{commit}"_L1});
}

/// The changes for an issue stay on the commit that they began on, until they are published.
Result<Worktree> atStartOfBranch(LiveRun &live, Worktree worktree)
{
    if (!live.run().head.isEmpty())
        worktree.head = live.run().head;
    if (worktree.head.isEmpty())
        return failure(Error::Kind::Refused, Tr::tr("The repository is empty, so there is no branch to start from."));
    const auto stored = live.update([&](Run &run) { run.head = worktree.head; });
    return stored ? Result<Worktree>(worktree) : failure(stored);
}

Task<Worktree> fetchWorktree(LiveRunPtr live, CheckedPlan checked, GitRemote remote, QString folder)
{
    const Topic topic = checked.plan.snapshot->topic;
    const auto clone = co_await openClone(live->lifetime(), live->services().folders.data, topic.ref.repo);
    if (!clone)
        co_return failure(clone);
    const QString ref = topic.pull ? checked.forge->pulls().gitRef(topic.ref) : u"HEAD"_s;
    const auto tip = co_await fetchRef(*clone, remote, ref);
    if (!tip)
        co_return failure(tip);
    Worktree worktree{*clone, folder, *tip};
    if (!topic.pull)
        co_return live->run().policy->checkout == RunPolicy::Checkout::Tracked ? atStartOfBranch(*live, worktree)
                                                                               : worktree;

    worktree.head = live->run().head;
    const auto isThere = co_await hasCommit(*clone, worktree.head);
    if (!isThere)
        co_return failure(isThere);
    if (!*isThere)
        co_return failure(Error::Kind::HeadMoved,
                          Tr::tr("The server no longer offers the commit %1.").arg(shortCommit(worktree.head)),
                          Tr::tr("Refresh, and send it again."));
    const auto base = co_await fetchRef(*clone, remote, "refs/heads/"_L1 + topic.pull->baseBranch);
    if (!base)
        co_return failure(base);
    worktree.baseBranch = topic.pull->baseBranch;
    worktree.baseCommit = *base;
    worktree.hidden = checked.isBranchTrusted ? QStringList() : agentConfigPatterns();
    co_return worktree;
}

/// What a turn's files come from.
struct WorktreeSource
{
    Worktree worktree;
    /// Those that git may be given during the run.
    QStringList tokens;
};

Task<WorktreeSource> fetchSource(LiveRunPtr live, CheckedPlan checked)
{
    const QString folder = checkoutOf(live->services(), live->run());
    if (live->run().checkout) {
        live->step(u"fetch"_s, Tr::tr("Copying %1").arg(live->run().checkout->label()));
        const auto clone = co_await copyVersion(live, checked.plan.snapshot, live->run().head);
        if (!clone)
            co_return failure(clone);
        co_return WorktreeSource{{*clone, folder, live->run().head}};
    }

    const RepoRef repo = checked.plan.snapshot->topic.repoForGit();
    live->step(u"fetch"_s, Tr::tr("Fetching %1").arg(repo.fullName()));
    const auto remote = co_await checked.forge->repositories().gitRemote(repo);
    if (!remote)
        co_return failure(remote);
    const auto posterRemote = co_await checked.poster.forge->repositories().gitRemote(repo);
    if (!posterRemote)
        co_return failure(posterRemote);
    const auto worktree = co_await fetchWorktree(live, checked, *remote, folder);
    if (!worktree)
        co_return failure(worktree);
    co_return WorktreeSource{*worktree, {remote->token, posterRemote->token}};
}

/// A sandbox mounts it so. Without one, only the files' permissions can say it.
Task<> makeReadOnly(LiveRunPtr live, SandboxPlan plan)
{
    // Codex runs no command unless it can make these, which its own sandbox covers, or finds them there.
    for (const QString &name : {u".agents"_s, u".aws"_s, u".codex"_s})
        QDir(plan.checkout).mkdir(name);
    if (!plan.program.sandbox.isOff)
        co_return Result<>();
    const auto done = co_await runProgram(live->lifetime(), {{u"chmod"_s, u"-R"_s, u"a-w"_s, u"--"_s, plan.checkout}});
    if (done && done->status != 0)
        co_return failure(Error::Kind::Storage, Tr::tr("Cannot protect %1: %2").arg(plan.checkout, done->errorTail));
    co_return done ? Result<>() : failure(done);
}

/// The sandbox that each program of the turn starts from. It also tells the run which secrets to mask.
Result<SandboxPlan> planSandboxOfTurn(LiveRun &live, const CheckedPlan &checked, const TurnFolder &turnFolder,
                                      const QStringList &gitTokens)
{
    auto plan = planSandbox(live.services(), checked.plan.agent, turnFolder.folder);
    if (!plan)
        return plan;
    const auto keys = agentSecrets(plan->program, plan->agentFiles);
    if (!keys)
        return failure(keys);
    for (const QString &token : gitTokens)
        plan->forgeTokens.add(Tr::tr("a forge token"), token);
    live.addSecrets(*keys);
    live.addSecrets(plan->forgeTokens);
    plan->readable = {turnFolder.worktree.clone.folder + "/objects"_L1};
    plan->conversations =
        conversationsOf(live.services(), live.run()) + u'/' + fingerprintOf({checked.plan.agent.name}).left(12);
    plan->isReadOnly = checked.plan.policy->checkout == RunPolicy::Checkout::ReadOnly;
    plan->isTrusted = checked.isBranchTrusted;
    plan->hasOutsiders = checked.plan.hasOutsiders;
    return plan;
}

Task<> restoreUnpublished(LiveRunPtr live, Worktree worktree)
{
    const QString commit = live->run().unpublishedChanges().commit;
    if (commit.isEmpty())
        co_return Result<>();
    const bool isUnfinished = commit == live->run().unfinished.commit;
    const auto restored = co_await restoreChanges(worktree, commit);
    if (!isUnfinished)
        co_return restored;
    if (!restored && restored.error().kind == Error::Kind::Conflict) {
        live->warn(u"restore"_s,
                   Tr::tr("The changes of the unfinished turn no longer fit the branch, and are left out."));
        co_return Result<>();
    }
    if (restored)
        live->step(u"restore"_s, Tr::tr("Restored the changes of the unfinished turn"));
    co_return restored;
}

QString checkoutText(const QString &head, bool isBranchTrusted)
{
    if (head.isEmpty())
        return Tr::tr("The repository is empty");
    if (isBranchTrusted)
        return Tr::tr("Checked out %1").arg(shortCommit(head));
    return Tr::tr("Checked out %1, without the agent settings that the branch holds").arg(shortCommit(head));
}

QString folderOfMemory(const Services &services, const QString &memory)
{
    return services.folders.data + "/work/"_L1 + fingerprintOf({memory}).left(12);
}

} // namespace

Result<Lock> lockMemory(const Services &services, const QString &memory)
{
    auto lock = tryLock(folderOfMemory(services, memory) + ".lock"_L1);
    if (lock && !*lock)
        return failure(Error::Kind::Conflict, Tr::tr("The agent is already at work in this conversation."),
                       Tr::tr("Wait until it has finished."));
    return lock;
}

Task<TurnFolder> claimTurnFolder(LiveRunPtr live)
{
    const QDir work(live->services().folders.data + "/work"_L1);
    const QString folder = folderOfMemory(live->services(), live->run().memory);
    const auto lock = lockMemory(live->services(), live->run().memory);
    if (!lock)
        co_return failure(lock);
    for (const QString &name : work.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const bool isOurs = work.filePath(name) == folder;
        const Lock abandoned = tryLock(work.filePath(name + ".lock"_L1)).value_or(nullptr);
        if (!abandoned && !isOurs)
            continue;
        // Another conversation's folder can wait for a later try.
        const auto recovered = co_await recoverTurnIn(live->services(), work.filePath(name));
        if (!recovered && isOurs)
            live->warn(u"unfinished"_s, Tr::tr("What an interrupted turn changed could not be kept."),
                       recovered.error().message);
        if (recovered || isOurs)
            std::ignore = co_await removeFolder(live->lifetime(), work.filePath(name));
    }
    co_return TurnFolder{*lock, folder};
}

Task<TurnFolder> prepareWorktree(LiveRunPtr live, CheckedPlan checked, TurnFolder turnFolder)
{
    const auto source = co_await fetchSource(live, checked);
    if (!source)
        co_return failure(source);
    const Worktree worktree = source->worktree;
    turnFolder.worktree = worktree;
    const auto plan = planSandboxOfTurn(*live, checked, turnFolder, source->tokens);
    if (!plan)
        co_return failure(plan);
    if (const auto made = makePrivateFolder(turnFolder.folder); !made)
        co_return failure(made);
    if (const auto checkedOut = co_await checkOut(worktree); !checkedOut)
        co_return failure(checkedOut);
    live->step(u"checkout"_s, checkoutText(worktree.head, checked.isBranchTrusted));
    auto preparing = plan->isReadOnly ? makeReadOnly(live, *plan) : runPrepare(live, checked.plan.settings, *plan);
    if (const auto prepared = co_await preparing; !prepared)
        co_return failure(prepared);

    if (live->run().policy->checkout == RunPolicy::Checkout::Tracked) {
        const auto enclosed = co_await withEnclosedGit(worktree, *plan);
        if (!enclosed)
            co_return failure(enclosed);
        turnFolder.worktree = *enclosed;
        const auto baseline = co_await recordBaseline(turnFolder.worktree);
        if (!baseline)
            co_return failure(baseline);
        turnFolder.baseline = *baseline;
        if (const auto restored = co_await restoreUnpublished(live, turnFolder.worktree); !restored)
            co_return failure(restored);
        if (const auto marked = markTurnBegun(turnFolder, live->run().id); !marked)
            co_return failure(marked);
    }
    if (const auto made = makePrivateFolder(live->services().folders.conversations(live->run().origin().server)); !made)
        co_return failure(made);
    const auto sandbox = co_await openSandboxFor(live, *plan);
    if (!sandbox)
        co_return failure(sandbox);
    turnFolder.sandbox = *sandbox;
    co_return turnFolder;
}

QString workBranch(const Run &run)
{
    return u"run-%1"_s.arg(run.id);
}

QString unfinishedBranch(const Run &run)
{
    return workBranch(run) + "-unfinished"_L1;
}

QString checkoutOf(const Services &services, const Run &run)
{
    return folderOfMemory(services, run.memory) + "/worktree"_L1;
}

QString conversationsOf(const Services &services, const Run &run)
{
    return services.folders.conversations(run.origin().server) + u'/' + fingerprintOf({run.memory}).left(12);
}

} // namespace proofdeck
