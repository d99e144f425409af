#include "app/git/filestore.h"

#include "app/git/blobreader.h"
#include "models/domain/text.h"

#include <QCache>
#include <QFileInfo>

namespace proofdeck {

namespace {

constexpr qsizetype mostBytesInMemory = qsizetype(32) << 20;

QString cachedCloneKey(const RepoRef &repo)
{
    return "clone "_L1 + repo.key();
}

} // namespace

struct FileStore::Shared
{
    Origin origin;
    CloneFinder findClone;
    BlobReader blobs;
    /// By commit and path.
    QCache<std::pair<QString, QString>, QByteArray> recent{mostBytesInMemory};
};

FileStore::FileStore(Origin origin, CloneFinder findClone) : m_shared(std::make_shared<Shared>())
{
    m_shared->origin = std::move(origin);
    m_shared->findClone = std::move(findClone);
}

Task<QByteArray> FileStore::read(const QString &commit, const QString &path) const
{
    return readThrough(m_shared, commit, path);
}

Task<QByteArray> FileStore::readThrough(std::shared_ptr<Shared> shared, QString commit, QString path)
{
    if (const QByteArray *known = shared->recent.object({commit, path}))
        co_return *known;

    std::optional<QByteArray> content;
    if (const auto clone = shared->findClone ? shared->findClone() : std::nullopt) {
        // The clone is a cache. Whatever it cannot give, for any reason, the origin gives or names the cause.
        const auto blob = co_await shared->blobs.read(*clone, commit, path);
        content = blob.value_or(std::nullopt);
    }
    if (!content) {
        const auto fetched = co_await shared->origin(commit, path);
        if (!fetched)
            co_return fetched;
        content = *fetched;
    }
    shared->recent.insert({commit, path}, new QByteArray(*content), content->size());
    co_return *content;
}

QString cachedCloneRoot(const DiskCache &cache, const RepoRef &repo)
{
    return cache.folder(cachedCloneKey(repo));
}

std::optional<Clone> findCachedClone(LifetimePtr lifetime, const DiskCache &cache, const RepoRef &repo)
{
    if (!cache.has(cachedCloneKey(repo)))
        return std::nullopt;
    const QString folder = cloneFolder(cachedCloneRoot(cache, repo), repo);
    if (!QFileInfo::exists(folder))
        return std::nullopt;
    return Clone{std::move(lifetime), folder};
}

} // namespace proofdeck
