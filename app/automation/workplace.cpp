#include "app/automation/workplace.h"

#include "app/automation/agentenvironment.h"
#include "models/domain/fingerprint.h"

#include <QDir>

namespace proofdeck {

namespace {

/// What agents are known to load and run from a checkout. Leaving it out lowers the risk, and is no sandbox.
QStringList agentConfigPatterns()
{
    return u".omp .pi .opencode opencode.json* .claude .codex .gemini .cursor .goose .mcp.json bunfig.toml"_s.split(
        u' ');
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
Task<> runPrepare(LiveRunPtr live, Settings settings, Workplace place)
{
    if (settings.prepare.isEmpty())
        co_return Result<>();
    const QString command = settings.prepare.join(u' ');
    live->step(u"prepare"_s, Tr::tr("Running %1").arg(command));
    const LifetimePtr limited = Lifetime::within(*live->lifetime());
    QTimer::singleShot(settings.turnLimit, limited.get(), [weak = std::weak_ptr(limited)] { weak.lock()->close(); });
    const auto done = co_await runProgram(limited, {settings.prepare, place.worktree.folder, place.environment});
    if (live->lifetime()->isClosed())
        co_return cancelled();
    if (!done)
        live->warn(u"prepare"_s,
                   limited->isClosed() ? Tr::tr("%1 took too long, and was stopped.").arg(command)
                                       : done.error().text());
    else if (done->status != 0)
        live->warn(u"prepare"_s,
                   Tr::tr("%1 failed with status %2; the run goes on.").arg(command, QString::number(done->status)),
                   withoutTerminalCodes(done->errorTail));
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

Task<Workplace> claimWorkplace(LiveRunPtr live)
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
    co_return Workplace{*lock, folder};
}

Task<Workplace> furnishWorkplace(LiveRunPtr live, ClearedPlan cleared, Workplace place)
{
    const RepoRef repo = cleared.plan.snapshot->topic.repoForGit();
    live->step(u"fetch"_s, Tr::tr("Fetching %1").arg(repo.fullName()));
    const auto remote = co_await cleared.forge->gitRemote(repo);
    const auto posterRemote = remote ? co_await cleared.poster.forge->gitRemote(repo) : remote;
    const auto worktree = posterRemote ? co_await fetchWorktree(live, cleared, *remote, place.folder + "/worktree"_L1)
                                       : failure(posterRemote);
    if (!worktree)
        co_return failure(worktree);
    place.worktree = *worktree;
    place.environment = agentEnvironment(live->services(), {remote->token, posterRemote->token});
    auto done = makePrivateFolder(place.scratch());
    if (done)
        done = co_await checkOut(*worktree);
    if (!done)
        co_return failure(done);
    live->step(
        u"checkout"_s,
        worktree->head.isEmpty() ? Tr::tr("The repository is empty")
            : cleared.isBranchTrusted
            ? Tr::tr("Checked out %1").arg(shortCommit(worktree->head))
            : Tr::tr("Checked out %1, without the branch's own settings for agents").arg(shortCommit(worktree->head)));
    if (const auto prepared = co_await runPrepare(live, cleared.plan.settings, place); !prepared)
        co_return failure(prepared);
    if (live->run().kind == RunKind::Conversation)
        co_return place;

    const auto baseline = co_await recordBaseline(*worktree);
    if (!baseline)
        co_return failure(baseline);
    place.baseline = *baseline;
    if (const Proposal *waiting = live->run().open(Proposal::Kind::Changes))
        done = co_await restoreChanges(*worktree, waiting->subject);
    co_return done ? Result<Workplace>(place) : failure(done);
}

QString workBranch(const Run &run)
{
    return u"run-%1"_s.arg(run.id);
}

} // namespace proofdeck
