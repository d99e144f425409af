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

} // namespace proofdeck
