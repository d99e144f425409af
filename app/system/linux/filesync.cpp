#include "app/system/filesync.h"

#include <QFile>

#include <cerrno>
#include <fcntl.h>
#include <unistd.h>

namespace proofdeck {

int syncFileToDisk(const QString &path)
{
    const int file = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    const int error = ::fdatasync(file) == 0 ? 0 : errno;
    ::close(file);
    return error;
}

} // namespace proofdeck
