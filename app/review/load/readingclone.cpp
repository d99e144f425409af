#include "app/review/load/readingclone.h"

#include "app/git/filestore.h"
#include "app/review/account/accounts.h"

#include <QDir>
#include <QLocale>

namespace proofdeck {

namespace {

/// What a fetch leaves when it is killed. Its lock would refuse all later ones.
void removeFetchLeftovers(const Clone &clone)
{
    QFile::remove(clone.folder + "/shallow.lock"_L1);
    for (const QFileInfo &partial : QDir(clone.folder + "/objects/pack"_L1).entryInfoList({u"tmp_*"_s}, QDir::Files))
        QFile::remove(partial.filePath());
}

qint64 packedSize(const Clone &clone)
{
    qint64 size = 0;
    for (const QFileInfo &pack : QDir(clone.folder + "/objects/pack"_L1).entryInfoList(QDir::Files))
        size += pack.size();
    return size;
}

Error outgrowsCache(const RepoRef &repo, qint64 limit, const QString &effect)
{
    return {
        Error::Kind::TooLarge,
        Tr::tr("%1 takes more than the cache's %2 MB, %3.").arg(repo.fullName(), QString::number(limit >> 20), effect),
        Tr::tr("Raise cache_megabytes in the settings.")};
}

Task<> fetchWithinCache(LockedClone locked, DiskCache cache, RepoRef repo, QStringList commits, int depth,
                        FetchListener listener)
{
    const QString tooLarge =
        u"too large %1 %2 %3"_s.arg(repo.key(), QString::number(depth), QString::number(cache.limit()));
    const Error refusal = outgrowsCache(repo, cache.limit(), Tr::tr("so it was not fetched"));
    if (cache.has(tooLarge))
        co_return std::unexpected(refusal);

    const LifetimePtr fetching = Lifetime::within(*locked.clone.lifetime);
    const qint64 sizeBefore = packedSize(locked.clone);
    const auto follow = [=](int percent) {
        if (listener.progressed)
            listener.progressed(percent);
        // Not at once, since git's process is still speaking.
        if (packedSize(locked.clone) - sizeBefore > cache.limit())
            QMetaObject::invokeMethod(fetching.get(), &Lifetime::close, Qt::QueuedConnection);
    };
    const auto fetched = co_await fetchCommits({fetching, locked.clone.folder}, locked.remote, commits, depth, follow);
    if (!fetched && fetching->isClosed() && !locked.clone.lifetime->isClosed()) {
        removeFetchLeftovers(locked.clone);
        cache.put(tooLarge, [] { return QByteArray(); });
        co_return std::unexpected(refusal);
    }
    if (fetched && packedSize(locked.clone) > cache.limit() && listener.warned)
        listener.warned(outgrowsCache(repo, cache.limit(), Tr::tr("so it will not be kept for working offline")));
    cache.trim();
    co_return fetched;
}

Task<Clone> openWithCommits(Services services, Topic topic, LifetimePtr lifetime, QStringList commits, int depth,
                            FetchListener listener)
{
    const RepoRef repo = topic.ref.repo;
    const DiskCache cache = cacheOf(services, repo.server);
    if (const auto clone = depth == 1 ? findCachedClone(lifetime, cache, repo) : std::nullopt) {
        // A clone that is still being made has nothing, and the lock is there to wait for it.
        if (const auto lacking = co_await missingCommits(*clone, commits); lacking && lacking->isEmpty())
            co_return *clone;
    }
    const auto locked = co_await lockReadingClone(services, lifetime, topic);
    if (!locked)
        co_return failure(locked);
    Result<QStringList> wanted = commits;
    if (depth == 1)
        wanted = co_await missingCommits(locked->clone, commits);
    if (!wanted)
        co_return failure(wanted);
    if (wanted->isEmpty())
        co_return locked->clone;

    if (listener.progressed)
        listener.progressed(0);
    const auto fetched = co_await fetchWithinCache(*locked, cache, repo, *wanted, depth, listener);
    if (listener.ended)
        listener.ended(fetched.has_value());
    if (!fetched)
        co_return failure(fetched);
    co_return locked->clone;
}

} // namespace

Task<LockedClone> lockReadingClone(Services services, LifetimePtr lifetime, Topic topic)
{
    const RepoRef repo = topic.ref.repo;
    const QString folder = cachedCloneRoot(cacheOf(services, repo.server), repo);
    const auto lock = co_await awaitLock(lifetime, folder + "/lock"_L1);
    if (!lock)
        co_return failure(lock);
    const auto forge = co_await connectTo(services, repo.server);
    if (!forge)
        co_return failure(forge);
    const auto remote = co_await (*forge)->repositories().gitRemote(topic.repoForGit());
    if (!remote)
        co_return failure(remote);
    if (lifetime->isClosed())
        co_return cancelled();
    const auto clone = co_await openClone(lifetime, folder, repo);
    if (!clone)
        co_return failure(clone);
    removeFetchLeftovers(*clone);
    co_return LockedClone{*clone, *remote, *lock};
}

CodeStore codeOfTopic(const Services &services, const Topic &topic)
{
    return CodeStore(std::bind_front(openWithCommits, services, topic));
}

} // namespace proofdeck
