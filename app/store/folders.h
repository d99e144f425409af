#pragma once

#include "models/domain/result.h"

#include <QUrl>

namespace proofdeck {

/// Where Proofdeck keeps its files.
struct Folders
{
    QString config;
    QString data;
    QString cache;

    /// Where agents keep their conversations about that server's topics.
    [[nodiscard]] QString conversations(const QUrl &server) const;
    /// Where the `prepare` commands of its repositories keep what they download.
    [[nodiscard]] QString downloads(const QUrl &server) const;

    /// The XDG folders named `proofdeck`, or `config`, `data` and `cache` under `$PROOFDECK_HOME`.
    [[nodiscard]] static Folders ofUser();
    [[nodiscard]] static Folders under(const QString &home);
};

/// Creates a folder that only its owner can enter, unless it exists.
Result<> makePrivateFolder(const QString &path);

/// Replaces the file in one step, readable only by its owner.
Result<> savePrivateFile(const QString &path, const QByteArray &content);

} // namespace proofdeck
