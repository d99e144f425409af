#include "app/review/compare.h"

#include "app/git/interdiff.h"
#include "app/review/accounts.h"
#include "app/review/cachecodec.h"
#include "app/store/lockfile.h"
#include "models/diff/diffparser.h"

namespace proofdeck {

namespace {

/// Git lets only one fetch at a time change how shallow a clone is.
Task<Lock> awaitLock(LifetimePtr lifetime, QString path)
{
    for (;;) {
        if (auto lock = tryLock(path); !lock || *lock)
            co_return lock;
        if (const auto slept = co_await sleepFor(lifetime, std::chrono::milliseconds(50)); !slept)
            co_return failure(slept);
    }
}

Task<Interdiff> fetchInterdiff(Services services, Topic topic, DiffScope scope)
{
    const RepoRef repo = topic.ref.repo;
    const QString folder = cacheOf(services, repo.server).folder("clone "_L1 + repo.key());
    const auto lock = co_await awaitLock(services.network, folder + "/lock"_L1);
    const auto forge = lock ? co_await connectTo(services, repo.server) : failure(lock);
    const auto remote = forge ? co_await (*forge)->gitRemote(topic.repoForGit()) : failure(forge);
    const auto clone = remote ? co_await openClone(services.network, folder, repo) : failure(remote);
    co_return clone ? co_await diffVersions(*clone, *remote, scope.from, scope.to, topic.revision().mergeBase)
                    : failure(clone);
}

Error goneError(const Topic &topic, const DiffScope &scope, const QString &gitSaid)
{
    const QString commit = gitSaid.contains(scope.to) ? scope.to : scope.from;
    return {Error::Kind::NotFound,
            (scope.kind == DiffScope::Kind::SinceReview && commit == scope.from
                 ? Tr::tr("The commit that you reviewed, %1, is gone from %2.")
                 : Tr::tr("The commit %1 is gone from %2."))
                .arg(shortCommit(commit), serverName(topic.ref.repo.server)),
            Tr::tr("A server drops commits some time after a force-push. Read all changes instead.")};
}

} // namespace

Task<Comparison> compareVersions(Services services, Topic topic, DiffScope scope)
{
    if (scope.from == scope.to)
        co_return Comparison{scope};
    const DiskCache cache = cacheOf(services, topic.ref.repo.server);
    const QString key = QStringList{u"comparison"_s, scope.from, scope.to, topic.revision().mergeBase}.join(u' ');
    if (auto kept = decodeFromCache<Comparison>(cache.get(key))) {
        kept->scope = scope;
        co_return *kept;
    }
    const auto made = co_await fetchInterdiff(services, topic, scope);
    if (!made)
        co_return std::unexpected(
            made.error().kind == Error::Kind::NotFound ? goneError(topic, scope, made.error().message) : made.error());
    DiffParser parser;
    parser.feed(made->patch);
    if (const auto parsed = parser.finish(); !parsed)
        co_return failure(parsed);
    const Comparison comparison{scope, Diff(parser.takeFiles()), made->isRebased, made->conflicts};
    cache.put(key, [comparison] { return encodeForCache(comparison); });
    cache.trim();
    co_return comparison;
}

} // namespace proofdeck
