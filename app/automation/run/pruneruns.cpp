#include "app/automation/run/pruneruns.h"

#include "app/automation/run/turnfolder.h"
#include "app/store/runstore.h"

#include <QFileInfo>

namespace proofdeck {

Task<> removeRun(Services services, Run run)
{
    const Clone clone{services.network, cloneFolder(services.folders.data, run.origin())};
    if (!run.unfinished.commit.isEmpty() && QFileInfo::exists(clone.folder)) {
        if (const auto dropped = co_await setBranch(clone, unfinishedBranch(run), {}); !dropped)
            co_return dropped;
    }
    const RunStore store(services.database);
    const auto sharing = store.countInMemory(run.memory);
    if (!sharing)
        co_return failure(sharing);
    if (*sharing == 1) {
        if (const auto removed = co_await removeFolder(services.network, conversationsOf(services, run)); !removed)
            co_return removed;
        if (const auto forgotten = store.forgetSessions(checkoutOf(services, run)); !forgotten)
            co_return forgotten;
    }
    co_return store.remove(run.id);
}

Task<> pruneRuns(Services services)
{
    constexpr int daysKept = 30;
    constexpr int newestKept = 100;
    auto old = RunStore(services.database).listOld(services.clock->now().addDays(-daysKept), newestKept);
    if (!old)
        co_return failure(old);
    old->removeIf([](const Run &run) { return run.isBusy() || run.canBeDiscarded() || run.isQuestion(); });
    for (const Run &run : std::as_const(*old)) {
        if (const auto removed = co_await removeRun(services, run); !removed)
            co_return removed;
    }
    co_return Result<>();
}

} // namespace proofdeck
