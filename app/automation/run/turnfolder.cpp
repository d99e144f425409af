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

Task<Worktree> fetchWorktree(LiveRunPtr live, ClearedPlan cleared, GitRemote remote, QString folder)
{
    const Topic topic = cleared.plan.snapshot->topic;
    const auto clone = co_await openClone(live->lifetime(), live->services().folders.data, topic.ref.repo);
    const auto tip = clone
        ? co_await fetchRef(*clone, remote, topic.pull ? u"refs/pull/%1/head"_s.arg(topic.ref.number) : u"HEAD"_s)
        : failure(clone);
    if (!tip)
        co_return failure(tip);
    Worktree worktree{*clone, folder, *tip};
    if (!topic.pull)
        co_return worktree;

    worktree.head = live->run().head;
    const auto isThere = isCommitId(worktree.head)
        ? co_await clone->git().test({u"rev-parse"_s, u"--quiet"_s, u"--verify"_s, worktree.head + "^{commit}"_L1})
        : false;
    if (isThere && !*isThere)
        co_return failure(Error::Kind::HeadMoved,
                          Tr::tr("The server no longer offers the commit %1.").arg(shortCommit(worktree.head)),
                          Tr::tr("Refresh, and send it again."));
    const auto base =
        isThere ? co_await fetchRef(*clone, remote, "refs/heads/"_L1 + topic.pull->baseBranch) : failure(isThere);
    if (!base)
        co_return failure(base);
    worktree.baseBranch = topic.pull->baseBranch;
    worktree.baseCommit = *base;
    worktree.hidden = cleared.isBranchTrusted ? QStringList() : agentConfigPatterns();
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
    const LifetimePtr limited = Lifetime::within(*live->lifetime());
    QTimer::singleShot(settings.turnLimit, limited.get(), [weak = std::weak_ptr(limited)] { weak.lock()->close(); });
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
Result<SandboxPlan> planSandboxOfTurn(LiveRun &live, const ClearedPlan &cleared, const TurnFolder &place,
                                      const QStringList &gitTokens)
{
    auto plan = planSandbox(live.services(), cleared.plan.agent, place.folder);
    if (!plan)
        return plan;
    const auto keys = agentSecrets(plan->program, plan->agentFiles);
    if (!keys)
        return failure(keys);
    for (const QString &token : gitTokens)
        plan->forgeTokens.add(Tr::tr("a forge token"), token);
    live.addSecrets(*keys);
    live.addSecrets(plan->forgeTokens);
    plan->readable = {place.worktree.clone.folder + "/objects"_L1};
    plan->conversations =
        conversationsOf(live.services(), live.run()) + u'/' + fingerprintOf({cleared.plan.agent.name}).left(12);
    plan->isTrusted = cleared.isBranchTrusted;
    plan->hasOutsiders = cleared.plan.hasOutsiders;
    return plan;
}

Task<> restoreUnpublished(LiveRunPtr live, Worktree worktree)
{
    const QString commit = live->run().unpublishedChanges().commit;
    if (commit.isEmpty())
        co_return Result<>();
    const bool isUnfinished = commit == live->run().unfinished.commit;
    const auto restored = co_await restoreChanges(worktree, commit);
    if (!isUnfinished || (!restored && restored.error().kind != Error::Kind::Conflict))
        co_return restored;
    if (restored)
        live->step(u"restore"_s, Tr::tr("Restored the changes of the unfinished turn"));
    else
        live->warn(u"restore"_s,
                   Tr::tr("The changes of the unfinished turn no longer fit the branch, and are left out."));
    co_return Result<>();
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

Task<TurnFolder> prepareWorktree(LiveRunPtr live, ClearedPlan cleared, TurnFolder place)
{
    const RepoRef repo = cleared.plan.snapshot->topic.repoForGit();
    live->step(u"fetch"_s, Tr::tr("Fetching %1").arg(repo.fullName()));
    const auto remote = co_await cleared.forge->gitRemote(repo);
    const auto posterRemote = remote ? co_await cleared.poster.forge->gitRemote(repo) : remote;
    const auto worktree = posterRemote
        ? co_await fetchWorktree(live, cleared, *remote, checkoutOf(live->services(), live->run()))
        : failure(posterRemote);
    if (!worktree)
        co_return failure(worktree);
    place.worktree = *worktree;
    const auto plan = planSandboxOfTurn(*live, cleared, place, {remote->token, posterRemote->token});
    if (const auto made = plan ? makePrivateFolder(place.folder) : failure(plan); !made)
        co_return failure(made);
    if (const auto checkedOut = co_await checkOut(*worktree); !checkedOut)
        co_return failure(checkedOut);
    live->step(
        u"checkout"_s,
        worktree->head.isEmpty() ? Tr::tr("The repository is empty")
            : cleared.isBranchTrusted
            ? Tr::tr("Checked out %1").arg(shortCommit(worktree->head))
            : Tr::tr("Checked out %1, without the branch's own settings for agents").arg(shortCommit(worktree->head)));
    if (const auto prepared = co_await runPrepare(live, cleared.plan.settings, *plan); !prepared)
        co_return failure(prepared);

    if (live->run().policy->checkout == RunPolicy::Checkout::Tracked) {
        const SandboxPlan forGit = plan->forProgram({.sandbox = {.isOff = plan->program.sandbox.isOff}});
        const auto gitSandbox = co_await Sandbox::open(live->lifetime(), forGit);
        if (!gitSandbox)
            co_return failure(gitSandbox);
        place.worktree.enclose = [sandbox = *gitSandbox, folder = worktree->folder](const QStringList &command) {
            return sandbox->enclose(command, folder);
        };
        const auto baseline = co_await recordBaseline(place.worktree);
        if (!baseline)
            co_return failure(baseline);
        place.baseline = *baseline;
        if (const auto restored = co_await restoreUnpublished(live, place.worktree); !restored)
            co_return failure(restored);
    }
    if (const auto made = makePrivateFolder(live->services().folders.conversations(live->run().ref.repo.server)); !made)
        co_return failure(made);
    const auto sandbox = co_await openSandboxFor(live, *plan);
    if (!sandbox)
        co_return failure(sandbox);
    place.sandbox = *sandbox;
    co_return place;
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
