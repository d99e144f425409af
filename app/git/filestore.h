#pragma once

#include "app/git/clone.h"
#include "app/system/diskcache.h"

#include <functional>

namespace proofdeck {

/// The files of one repository, by commit and path. Context lines, pictures, viewed marks and line tracking all read
/// them here. It is cheap to copy, and copies share what was read.
class FileStore
{
public:
    /// Gives a file from where the repository lives.
    using Origin = std::function<Task<QByteArray>(const QString &commit, const QString &path)>;
    /// Asked for each file, since a clone can be made or evicted at any time.
    using CloneFinder = std::function<std::optional<Clone>()>;

    explicit FileStore(Origin origin, CloneFinder findClone = {});

    /// From memory, else from the clone, else from the origin. `commit` must be a full id. Fails as `NotFound` when the
    /// commit or the file is not there.
    [[nodiscard]] Task<QByteArray> read(const QString &commit, const QString &path) const;

private:
    struct Shared;

    static Task<QByteArray> readThrough(std::shared_ptr<Shared> shared, QString commit, QString path);

    std::shared_ptr<Shared> m_shared;
};

/// The folder in an account's cache under which `openClone` keeps the clone for reading. Makes it if need be.
[[nodiscard]] QString cachedCloneRoot(const DiskCache &cache, const RepoRef &repo);
/// That clone, if something has made it.
[[nodiscard]] std::optional<Clone> findCachedClone(LifetimePtr lifetime, const DiskCache &cache, const RepoRef &repo);

} // namespace proofdeck
