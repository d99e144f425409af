#include "app/automation/run/turnfolder.h"

#include "app/automation/run/sandboxing.h"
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
        co_return worktree;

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

/// Its failure is only a warning.
Task<> runPrepare(LiveRunPtr live, Settings settings, SandboxPlan plan)
{
    if (settings.prepare.isEmpty())
        co_return Result<>();
    const QString command = settings.prepare.join(u' ');
    live->step(u"prepare"_s, Tr::tr("Running %1").arg(command));
    // Without the agent's keys, sign-in and hosts.
    const AgentSpec prepare{.command = settings.prepare,
                            .passedVariables = settings.passedVariables,
                            .sandbox = settings.sandbox.unitedWith({.isOff = plan.program.sandbox.isOff})};
    const auto sandbox = co_await openSandboxFor(live, plan.forProgram(prepare));
    if (!sandbox)
        co_return failure(sandbox);
    const auto program = (*sandbox)->enclose(settings.prepare, plan.checkout);
    if (!program) {
        live->warn(u"prepare"_s, program.error().text());
        co_return Result<>();
    }
    const LifetimePtr limited = Lifetime::within(*live->lifetime(), settings.turnLimit);
    const auto done = co_await runProgram(limited, *program);
    if (live->lifetime()->isClosed())
        co_return cancelled();
    if (!done)
        live->warn(u"prepare"_s,
                   limited->isClosed() ? Tr::tr("%1 took too long, and was stopped.").arg(command)
                                       : done.error().text());
    else if (done->status != 0)
        live->warn(u"prepare"_s,
                   Tr::tr("%1 failed with status %2; the run goes on. What it needs goes under sandbox: or pass_env: "
                          "in the repository's entry.")
                       .arg(command, QString::number(done->status)),
                   withoutTerminalCodes(done->errorTail));
    co_return Result<>();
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
        if (const Lock abandoned = tryLock(work.filePath(name + ".lock"_L1)).value_or(nullptr);
            abandoned || work.filePath(name) == folder)
            std::ignore = co_await removeFolder(live->lifetime(), work.filePath(name));
    }
    co_return TurnFolder{*lock, folder};
}

Task<TurnFolder> prepareWorktree(LiveRunPtr live, CheckedPlan checked, TurnFolder turnFolder)
{
    const RepoRef repo = checked.plan.snapshot->topic.repoForGit();
    live->step(u"fetch"_s, Tr::tr("Fetching %1").arg(repo.fullName()));
    const auto remote = co_await checked.forge->repositories().gitRemote(repo);
    if (!remote)
        co_return failure(remote);
    const auto posterRemote = co_await checked.poster.forge->repositories().gitRemote(repo);
    if (!posterRemote)
        co_return failure(posterRemote);
    const auto worktree = co_await fetchWorktree(live, checked, *remote, checkoutOf(live->services(), live->run()));
    if (!worktree)
        co_return failure(worktree);
    turnFolder.worktree = *worktree;
    const auto plan = planSandboxOfTurn(*live, checked, turnFolder, {remote->token, posterRemote->token});
    if (!plan)
        co_return failure(plan);
    if (const auto made = makePrivateFolder(turnFolder.folder); !made)
        co_return failure(made);
    if (const auto checkedOut = co_await checkOut(*worktree); !checkedOut)
        co_return failure(checkedOut);
    live->step(u"checkout"_s, checkoutText(worktree->head, checked.isBranchTrusted));
    if (const auto prepared = co_await runPrepare(live, checked.plan.settings, *plan); !prepared)
        co_return failure(prepared);

    if (live->run().policy->checkout == RunPolicy::Checkout::Tracked) {
        const SandboxPlan forGit = plan->forProgram({.sandbox = {.isOff = plan->program.sandbox.isOff}});
        const auto gitSandbox = co_await Sandbox::open(live->lifetime(), forGit);
        if (!gitSandbox)
            co_return failure(gitSandbox);
        turnFolder.worktree.enclose = [sandbox = *gitSandbox, folder = worktree->folder](const QStringList &command) {
            return sandbox->enclose(command, folder);
        };
        const auto baseline = co_await recordBaseline(turnFolder.worktree);
        if (!baseline)
            co_return failure(baseline);
        turnFolder.baseline = *baseline;
        if (const auto restored = co_await restoreUnpublished(live, turnFolder.worktree); !restored)
            co_return failure(restored);
    }
    if (const auto made = makePrivateFolder(live->services().folders.conversations(live->run().ref.repo.server)); !made)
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
    return services.folders.conversations(run.ref.repo.server) + u'/' + fingerprintOf({run.memory}).left(12);
}

} // namespace proofdeck
