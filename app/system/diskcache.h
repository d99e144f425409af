#pragma once

#include <QByteArray>
#include <QString>

#include <functional>
#include <memory>
#include <optional>

namespace proofdeck {

/// Bytes that can be fetched again, in files under a size limit. What was used longest ago goes first. It fails
/// silently, and a damaged entry reads as absent. Copies share it, and one made without a folder keeps nothing.
class DiskCache
{
public:
    DiskCache() = default;
    DiskCache(const QString &folder, qint64 limit);

    /// A part with keys of its own, such as one account's. Only parts hold entries.
    [[nodiscard]] DiskCache part(const QString &name) const;

    /// In bytes, for all parts together.
    [[nodiscard]] qint64 limit() const;
    [[nodiscard]] bool isSamePart(const DiskCache &other) const { return m_part == other.m_part; }

    [[nodiscard]] std::optional<QByteArray> get(const QString &key) const;
    [[nodiscard]] bool has(const QString &key) const;
    /// Returns at once. Entries are made and written on another thread, in order, and all before the last copy goes.
    void put(const QString &key, std::function<QByteArray()> make) const;
    /// An entry that is a folder, for the caller to fill. It is not evicted for a while after this call.
    [[nodiscard]] QString folder(const QString &key) const;
    /// Evicts what is over the limit, on the other thread. `put` does so by itself.
    void trim() const;
    /// Empties this part. Copies of it that were made before write nothing more, so a late reply cannot refill it.
    void clear() const;
    /// Blocks until all is written.
    void flush() const;

private:
    struct Shared;

    [[nodiscard]] QString pathOf(const QString &key) const;

    std::shared_ptr<Shared> m_shared;
    QString m_part;
    int m_clearings = 0;
};

} // namespace proofdeck
