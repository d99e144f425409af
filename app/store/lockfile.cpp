#include "app/store/lockfile.h"

#include "app/store/folders.h"

#include <QFileInfo>

namespace proofdeck {

Result<Lock> tryLock(const QString &path)
{
    const QString folder = QFileInfo(path).path();
    if (const auto made = makePrivateFolder(folder); !made)
        return failure(made);
    auto lock = std::make_shared<QLockFile>(path);
    lock->setStaleLockTime(0);
    if (lock->tryLock(0))
        return lock;
    if (lock->error() == QLockFile::LockFailedError)
        return nullptr;
    return failure(Error::Kind::Storage, Tr::tr("Cannot create a lock file in %1.").arg(folder),
                   Tr::tr("Check its permissions and the free space."));
}

Task<Lock> awaitLock(LifetimePtr lifetime, QString path)
{
    for (;;) {
        if (auto lock = tryLock(path); !lock || *lock)
            co_return lock;
        if (const auto slept = co_await sleepFor(lifetime, std::chrono::milliseconds(50)); !slept)
            co_return failure(slept);
    }
}

} // namespace proofdeck
