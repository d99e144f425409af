#pragma once

#include "app/git/clone.h"

namespace proofdeck {

/// By path, those of the files that the commit has and that are at most 8 MiB.
Task<QHash<QString, QByteArray>> readFiles(Clone clone, QString commit, QStringList paths);

/// Reads files out of a clone. All that are asked for before the event loop next runs are read together.
class BlobReader
{
public:
    /// Absent unless the clone has that commit, with a file of at most 8 MiB at `path`.
    Task<std::optional<QByteArray>> read(const Clone &clone, const QString &commit, const QString &path);

private:
    class Batch;

    static Task<std::optional<QByteArray>> readIn(std::shared_ptr<Batch> batch, QByteArray name);

    std::weak_ptr<Batch> m_latest;
};

} // namespace proofdeck
