#include "app/automation/run/checkoutcopy.h"

#include "app/review/local/checkoutload.h"

namespace proofdeck {

Task<Clone> copyVersion(LiveRunPtr live, SnapshotPtr snapshot, QString head)
{
    const auto clone = co_await openClone(live->lifetime(), live->services().folders.data, live->run().origin());
    if (!clone)
        co_return clone;
    const GitRemote store{QUrl::fromLocalFile(versionStoreOf(live->services(), *live->run().checkout).folder)};
    const int uncommitted = head == snapshot->local->lastCommit ? 0 : 1;
    const int downToBase = static_cast<int>(snapshot->commits.size()) + uncommitted + 1;
    const QList<std::pair<QString, int>> wanted{{head, downToBase}, {snapshot->topic.revision().mergeBase, 1}};
    for (const auto &commitAndDepth : wanted) {
        const QStringList commit{commitAndDepth.first};
        const auto missing = co_await missingCommits(*clone, commit);
        if (!missing)
            co_return failure(missing);
        if (missing->isEmpty())
            continue;
        if (const auto fetched = co_await fetchCommits(*clone, store, commit, commitAndDepth.second); !fetched)
            co_return failure(fetched);
    }
    co_return clone;
}

} // namespace proofdeck
