#include "app/review/local/checkoutwatcher.h"

#include "app/git/checkout.h"
#include "app/system/threadpool.h"

#include <QDirIterator>

namespace proofdeck {

namespace {

/// `top` and the folders under it, without links, other repositories and those that are `ignored`.
QStringList foldersUnder(const QString &top, const QSet<QString> &ignored)
{
    QStringList folders{top};
    for (qsizetype at = 0; at < folders.size(); ++at) {
        if (at > 0 && QFileInfo::exists(folders[at] + "/.git"_L1))
            continue;
        QDirIterator children(folders[at], QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot | QDir::NoSymLinks);
        while (children.hasNext()) {
            const QString child = children.next();
            if (children.fileName() != ".git"_L1 && !ignored.contains(child.sliced(top.size() + 1)))
                folders.append(child);
        }
    }
    return folders;
}

QStringList foldersToWatch(const QString &top, const QSet<QString> &ignored)
{
    QStringList folders;
    // A checkout that is gone is the load's to report.
    if (const auto location = locateCheckout(top)) {
        folders << location->gitFolder << location->commonFolder;
        for (const QString &name : {u"/refs"_s, u"/reftable"_s, u"/info"_s})
            folders += foldersUnder(location->commonFolder + name, {});
    }
    return folders + foldersUnder(top, ignored);
}

} // namespace

CheckoutWatcher::CheckoutWatcher(LifetimePtr lifetime, QString folder)
    : m_folder(std::move(folder))
    , m_listing(std::move(lifetime))
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(120));
    m_polling.setInterval(std::chrono::seconds(2));
    connect(&m_delay, &QTimer::timeout, this, &CheckoutWatcher::changed);
    connect(&m_polling, &QTimer::timeout, this, &CheckoutWatcher::changed);
    connect(&m_watcher, &FolderWatcher::changed, this, &CheckoutWatcher::noteChange);
}

void CheckoutWatcher::follow(const ReviewSnapshot &snapshot)
{
    const QSet<QString> before = std::exchange(m_ignored, snapshot.local->ignored);
    if (m_polling.isActive() || (!std::exchange(m_needsListing, false) && m_ignored.contains(before)))
        return;
    m_listing.start(
        [this](const LifetimePtr &lifetime) {
            return runOnThreadPool(lifetime,
                                   [top = m_folder, ignored = m_ignored] { return foldersToWatch(top, ignored); });
        },
        [this](const Result<QStringList> &folders) { watchAll(folders); });
}

void CheckoutWatcher::noteChange(const QString &path, bool isFolder)
{
    if (isIgnored(path))
        return;
    m_needsListing = m_needsListing || isFolder;
    if (!m_delay.isActive())
        m_delay.start();
}

bool CheckoutWatcher::isIgnored(const QString &path) const
{
    if (path.contains("/.git/"_L1) || !path.startsWith(m_folder + u'/'))
        return path.endsWith(".lock"_L1);
    for (QString part = path.sliced(m_folder.size() + 1); !part.isEmpty(); part = part.section(u'/', 0, -2)) {
        if (m_ignored.contains(part))
            return true;
    }
    return false;
}

void CheckoutWatcher::watchAll(const Result<QStringList> &folders)
{
    for (const QString &folder : folders.value_or(QStringList())) {
        const auto isNew = m_watcher.watch(folder);
        if (!isNew) {
            m_polling.start();
            emit failed(isNew.error());
            return;
        }
        // Something may have been written there before the watch began.
        if (*isNew && !m_delay.isActive())
            m_delay.start();
    }
}

} // namespace proofdeck
