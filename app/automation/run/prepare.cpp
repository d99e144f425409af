#include "app/automation/run/prepare.h"

#include "app/automation/run/sandboxing.h"
#include "app/review/account/accounts.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

Task<> runPrepareCommand(LiveRunPtr live, Settings settings, SandboxPlan plan)
{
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

Task<> copyDownloads(LiveRunPtr live, QString kept, QString home)
{
    if (const auto made = makePrivateFolder(home); !made)
        co_return made;
    const auto copied =
        co_await runProgram(live->lifetime(), {{u"cp"_s, u"-a"_s, u"--reflink=auto"_s, u"-T"_s, u"--"_s, kept, home}});
    if (!copied)
        co_return failure(copied);
    if (copied->status != 0)
        live->warn(u"prepare"_s, Tr::tr("Not all that was downloaded could be copied for this turn."),
                   copied->errorTail);
    co_return Result<>();
}

} // namespace

Task<> runPrepare(LiveRunPtr live, Settings settings, SandboxPlan plan)
{
    if (settings.prepare.isEmpty())
        co_return Result<>();
    // Without a sandbox it has the user's own home folder.
    if (!plan.isTrusted || plan.program.sandbox.isOff || settings.sandbox.isOff)
        co_return co_await runPrepareCommand(live, settings, plan);
    const RepoRef repo = live->run().origin();
    const QString kept = live->services().folders.downloads(repo.server) + u'/' + fingerprintOf({repo.key()}).left(12);
    if (const auto made = makePrivateFolder(kept); !made)
        co_return made;
    const auto lock = tryLock(kept + ".lock"_L1);
    if (!lock)
        co_return failure(lock);
    // Another turn is using it.
    if (!*lock)
        co_return co_await runPrepareCommand(live, settings, plan);
    const QString home = plan.home();
    if (plan.hasOutsiders) {
        if (const auto copied = co_await copyDownloads(live, kept, home); !copied)
            co_return copied;
        co_return co_await runPrepareCommand(live, settings, plan);
    }
    plan.lastingHome = kept;
    if (const auto prepared = co_await runPrepareCommand(live, settings, plan); !prepared)
        co_return prepared;
    co_return co_await copyDownloads(live, kept, home);
}

Task<std::optional<PrepareSuggestion>> suggestPrepare(Services services, RepoRef repo)
{
    const auto forge = co_await connectTo(services, repo.server);
    if (!forge)
        co_return failure(forge);
    const QList<PrepareSuggestion> suggestions = prepareSuggestions();
    for (const PrepareSuggestion &suggestion : suggestions) {
        const auto file = co_await (*forge)->files().defaultBranchFile(repo, suggestion.lockFile);
        if (file || file.error().kind == Error::Kind::TooLarge)
            co_return suggestion;
        if (file.error().kind != Error::Kind::NotFound)
            co_return failure(file);
    }
    co_return std::nullopt;
}

} // namespace proofdeck
