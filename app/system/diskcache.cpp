#include "app/system/diskcache.h"

#include "app/system/priority.h"
#include "models/domain/text.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>
#include <QTemporaryFile>
#include <QThreadPool>

#include <filesystem>
#include <map>

namespace proofdeck {

namespace {

constexpr qint64 secondsInUse = 600;

QString entryName(const QString &key)
{
    return QString::fromLatin1(QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha256).toHex().left(32));
}

/// Quick, and good on this machine only. Elsewhere the entry reads as absent.
QByteArray checksumOf(QByteArrayView bytes)
{
    return QByteArray::number(qHashBits(bytes.data(), bytes.size()), 16).rightJustified(16, '0');
}

/// `QFile::setFileTime` cannot do this for a folder.
void markUsed(const QString &path)
{
    std::error_code ignored;
    std::filesystem::last_write_time(QFile::encodeName(path).toStdString(),
                                     std::filesystem::file_time_type::clock::now(), ignored);
}

void makePartFolder(const QString &entry)
{
    const QString part = QFileInfo(entry).path();
    if (!QFileInfo(part).isDir() && QDir().mkpath(part))
        QFile::setPermissions(part, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

/// Without waiting for the disk, as QSaveFile would. The checksum catches what a power cut leaves.
void writeEntry(const QString &path, const QByteArray &bytes)
{
    makePartFolder(path);
    QTemporaryFile file(path);
    const bool isWritten =
        file.open() && file.write(checksumOf(bytes)) > 0 && file.write(bytes) == bytes.size() && file.flush();
    if (!isWritten)
        return;
    // `QFile::rename` will not replace a file.
    std::error_code ignored;
    std::filesystem::rename(QFile::encodeName(file.fileName()).toStdString(), QFile::encodeName(path).toStdString(),
                            ignored);
}

qint64 sizeOnDisk(const QFileInfo &entry)
{
    qint64 size = entry.size();
    for (QDirIterator inner(entry.filePath(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         entry.isDir() && inner.hasNext();)
        size += inner.nextFileInfo().size();
    return size;
}

void evictOldest(const QString &folder, qint64 limit)
{
    QFileInfoList entries;
    for (const QFileInfo &part : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
        entries += QDir(part.filePath())
                       .entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::NoSort);
    std::multimap<QDateTime, QFileInfo, std::greater<>> newestFirst;
    for (const QFileInfo &entry : std::as_const(entries))
        newestFirst.emplace(entry.lastModified().toUTC(), entry);
    qint64 kept = 0;
    for (const auto &[used, entry] : newestFirst) {
        const qint64 size = sizeOnDisk(entry);
        if (kept + size <= limit)
            kept += size;
        else if (!entry.isDir())
            QFile::remove(entry.filePath());
        else if (used.secsTo(QDateTime::currentDateTimeUtc()) > secondsInUse)
            QDir(entry.filePath()).removeRecursively();
    }
}

} // namespace

struct DiskCache::Shared
{
    QString folder;
    qint64 limit = 0;
    /// Counting all entries takes long, so it is done when this much more is written. Only the writer touches it.
    qint64 untilTrim = 0;
    /// By part, how often it was cleared.
    QHash<QString, int> clearings;
    /// Last, so that its destructor waits while the rest is still there.
    QThreadPool writer;
};

DiskCache::DiskCache(const QString &folder, qint64 limit) : m_shared(std::make_shared<Shared>())
{
    m_shared->folder = folder;
    m_shared->limit = limit;
    m_shared->writer.setMaxThreadCount(1);
}

DiskCache DiskCache::part(const QString &name) const
{
    DiskCache cache = *this;
    cache.m_part = entryName(name);
    cache.m_clearings = m_shared ? m_shared->clearings.value(cache.m_part) : 0;
    return cache;
}

qint64 DiskCache::limit() const
{
    return m_shared ? m_shared->limit : 0;
}

std::optional<QByteArray> DiskCache::get(const QString &key) const
{
    QFile file(pathOf(key));
    if (!m_shared || !file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return std::nullopt;
    const QByteArray checksum = file.read(checksumOf({}).size());
    QByteArray bytes = file.readAll();
    if (checksum != checksumOf(bytes)) {
        file.remove();
        return std::nullopt;
    }
    markUsed(file.fileName());
    return bytes;
}

bool DiskCache::has(const QString &key) const
{
    return m_shared && QFileInfo::exists(pathOf(key));
}

void DiskCache::put(const QString &key, std::function<QByteArray()> make) const
{
    if (!m_shared || m_clearings != m_shared->clearings.value(m_part))
        return;
    m_shared->writer.start([shared = m_shared.get(), path = pathOf(key), make = std::move(make)] {
        moveThreadToBackground();
        const QByteArray bytes = make();
        writeEntry(path, bytes);
        shared->untilTrim -= bytes.size();
        if (shared->untilTrim <= 0) {
            // The sixteenth that is left free takes what is written until the next count.
            shared->untilTrim = shared->limit / 16;
            evictOldest(shared->folder, shared->limit - shared->untilTrim);
        }
    });
}

QString DiskCache::folder(const QString &key) const
{
    QString path = pathOf(key);
    makePartFolder(path);
    QDir().mkpath(path);
    markUsed(path);
    return path;
}

void DiskCache::trim() const
{
    if (m_shared)
        m_shared->writer.start([shared = m_shared.get()] { evictOldest(shared->folder, shared->limit); });
}

void DiskCache::clear() const
{
    if (!m_shared || m_part.isEmpty())
        return;
    ++m_shared->clearings[m_part];
    m_shared->writer.start([part = m_shared->folder + u'/' + m_part] { QDir(part).removeRecursively(); });
}

void DiskCache::flush() const
{
    if (m_shared)
        m_shared->writer.waitForDone();
}

QString DiskCache::pathOf(const QString &key) const
{
    return m_shared ? QStringList{m_shared->folder, m_part, entryName(key)}.join(u'/') : QString();
}

} // namespace proofdeck
