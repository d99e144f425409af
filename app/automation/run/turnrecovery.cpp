#include "app/automation/run/turnrecovery.h"

#include "app/automation/run/knownsecrets.h"
#include "app/automation/run/sandboxing.h"
#include "app/automation/run/takechanges.h"
#include "app/review/inputfile.h"
#include "app/review/settingsfile.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace proofdeck {

namespace {

/// Beside the checkout, where no sandbox reaches.
QString markPath(const QString &folder)
{
    return folder + "/turn.json"_L1;
}

TurnFolder markedTurnFolder(const LiveRun &live, const QString &folder, const QJsonDocument &mark)
{
    const Clone clone{live.services().network, cloneFolder(live.services().folders.data, live.run().origin())};
    const QByteArray ignored = QByteArray::fromBase64(mark["ignored"_L1].toString().toLatin1());
    return {.folder = folder,
            .worktree = {.clone = clone,
                         .folder = checkoutOf(live.services(), live.run()),
                         .head = mark["head"_L1].toString(),
                         .baseCommit = mark["base"_L1].toString(),
                         .hidden = mark["hidden"_L1].toVariant().toStringList()},
            .baseline = {mark["tree"_L1].toString(), ignored.split('\0')}};
}

Task<> collectInterrupted(LiveRunPtr live, TurnFolder turnFolder)
{
    const Services services = live->services();
    const auto settings = loadSettings(services, live->run().ref.repo);
    if (!settings)
        co_return failure(settings);
    // An agent that has left the settings leaves only the forge's tokens to look for.
    const AgentSpec agent = settings->program(live->run().agent).value_or(AgentSpec());
    const auto secrets = knownSecrets(services, agent);
    if (!secrets)
        co_return failure(secrets);
    live->addSecrets(*secrets);
    auto plan = planSandbox(services, agent, turnFolder.folder);
    if (!plan)
        co_return failure(plan);
    plan->readable = {turnFolder.worktree.clone.folder + "/objects"_L1};
    const auto enclosed = co_await withEnclosedGit(turnFolder.worktree, *plan);
    if (!enclosed)
        co_return failure(enclosed);
    turnFolder.worktree = *enclosed;
    co_return co_await keepUnfinishedChanges(live, turnFolder);
}

} // namespace

Result<> markTurnBegun(const TurnFolder &turnFolder, qint64 runId)
{
    const Worktree &worktree = turnFolder.worktree;
    const QJsonObject mark{{u"run"_s, runId},
                           {u"head"_s, worktree.head},
                           {u"base"_s, worktree.baseCommit},
                           {u"hidden"_s, QJsonArray::fromStringList(worktree.hidden)},
                           {u"tree"_s, turnFolder.baseline.tree},
                           {u"ignored"_s, QString::fromLatin1(turnFolder.baseline.ignored.join('\0').toBase64())}};
    return savePrivateFile(markPath(turnFolder.folder), QJsonDocument(mark).toJson());
}

void markTurnCollected(const TurnFolder &turnFolder)
{
    QFile::remove(markPath(turnFolder.folder));
}

Task<> recoverTurnIn(Services services, QString folder)
{
    if (!QFileInfo::exists(markPath(folder)))
        co_return Result<>();
    const auto saved = readInputFile(markPath(folder));
    if (!saved)
        co_return failure(saved);
    const QJsonDocument mark = QJsonDocument::fromJson(*saved);
    const auto run = loadRunOutcome(services, mark["run"_L1].toInteger());
    if (!run && run.error().kind != Error::Kind::NotFound)
        co_return failure(run);
    // It was removed or discarded since, or its account has signed out.
    if (!run || run->state == Run::State::Discarded || run->seed.isEmpty())
        co_return Result<>();

    const auto live = std::make_shared<LiveRun>(services, *run);
    if (const auto claimed = live->claim(Run::State::Running); !claimed)
        co_return claimed;
    const TurnFolder turnFolder = markedTurnFolder(*live, folder, mark);
    const auto collected = co_await collectInterrupted(live, turnFolder);
    if (collected)
        markTurnCollected(turnFolder);
    const auto released = live->release(run->state, run->problem);
    co_return collected ? released : collected;
}

Task<> recoverTurnOf(LiveRunPtr live)
{
    const Services services = live->services();
    const QString folder = QFileInfo(checkoutOf(services, live->run())).path();
    if (live->run().isBusy() || !QFileInfo::exists(markPath(folder)))
        co_return Result<>();
    const auto lock = lockMemory(services, live->run().memory);
    if (!lock)
        co_return lock.error().kind == Error::Kind::Conflict ? Result<>() : failure(lock);
    if (const auto recovered = co_await recoverTurnIn(services, folder); !recovered)
        co_return recovered;
    if (const auto removed = co_await removeFolder(services.network, folder); !removed)
        co_return removed;
    co_return live->reload();
}

} // namespace proofdeck
