#include "app/system/folderwatcher.h"
#include "models/domain/text.h"

#include <QFile>
#include <QSocketNotifier>

#include <array>
#include <cerrno>
#include <cstring>
#include <sys/inotify.h>
#include <unistd.h>

namespace proofdeck {

FolderWatcher::FolderWatcher() : m_descriptor(inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
{
    if (m_descriptor >= 0)
        connect(new QSocketNotifier(m_descriptor, QSocketNotifier::Read, this), &QSocketNotifier::activated, this,
                &FolderWatcher::readEvents);
}

FolderWatcher::~FolderWatcher()
{
    qDeleteAll(findChildren<QSocketNotifier *>());
    if (m_descriptor >= 0)
        close(m_descriptor);
}

Result<bool> FolderWatcher::watch(const QString &folder)
{
    constexpr uint32_t events = IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE;
    const int id =
        inotify_add_watch(m_descriptor, QFile::encodeName(folder).constData(), events | IN_ONLYDIR | IN_EXCL_UNLINK);
    if (id >= 0)
        return std::exchange(m_folders[id], folder) != folder;
    if (errno == ENOENT || errno == ENOTDIR || errno == EACCES)
        return false;
    return failure(Error::Kind::TooLarge, Tr::tr("The system cannot watch any more folders."),
                   Tr::tr("Raise fs.inotify.max_user_watches or fs.inotify.max_user_instances."));
}

void FolderWatcher::readEvents()
{
    std::array<char, 16384> buffer{};
    const ssize_t size = read(m_descriptor, buffer.data(), buffer.size());
    for (ssize_t at = 0; at < size;) {
        inotify_event event{};
        std::memcpy(&event, buffer.data() + at, sizeof event);
        const QString name = event.len > 0 ? QFile::decodeName(buffer.data() + at + sizeof event) : QString();
        at += static_cast<ssize_t>(sizeof event + event.len);

        if (event.mask & IN_Q_OVERFLOW)
            emit changed({}, true);
        else if (event.mask & IN_IGNORED)
            m_folders.remove(event.wd);
        else if (!name.isEmpty())
            emit changed(m_folders.value(event.wd) + u'/' + name, event.mask & IN_ISDIR);
    }
}

} // namespace proofdeck
