#pragma once

#include "models/domain/result.h"

#include <QStringList>

namespace proofdeck {

/// One piece of a sandbox's file system.
struct Mount
{
    enum class Kind { ReadOnly, Writable, Link, Empty };

    Kind kind = Kind::ReadOnly;
    /// Where it is inside.
    QString path;
    /// Where it is outside, or what a link points to. Empty for the same path.
    QString source;

    [[nodiscard]] QString origin() const { return source.isEmpty() ? path : source; }
    bool operator==(const Mount &) const = default;
};

/// Also true for the folder itself.
[[nodiscard]] bool isWithin(const QString &path, const QString &folder);

/// The system's programs, libraries and certificates, and the part of `/etc` that holds nobody's secrets.
[[nodiscard]] QList<Mount> systemMounts();

/// Each folder comes before what lies in it. Those of one path keep their order.
[[nodiscard]] QList<Mount> outermostFirst(const QList<Mount> &mounts);
/// For bubblewrap.
[[nodiscard]] QStringList mountOptions(const QList<Mount> &mounts);

/// Removes whatever link or file stands in the way of `folder/path`. A program that could write to `folder` may have
/// put a link there, so that we, or bubblewrap, write through it to the outside.
Result<> clearWay(const QString &folder, const QString &path);

} // namespace proofdeck
