#pragma once

#include "models/domain/result.h"

#include <QHash>
#include <QObject>

namespace proofdeck {

/// Tells of changes to what lies directly in some folders. Unlike `QFileSystemWatcher`, it also sees a file being
/// written in place, without a watch for each file, and names what changed.
class FolderWatcher : public QObject
{
    Q_OBJECT

public:
    FolderWatcher();
    ~FolderWatcher() override;

    /// Whether it was not watched before. A folder that is gone or cannot be read is skipped. Fails when the system
    /// allows no more watches.
    Result<bool> watch(const QString &folder);

signals:
    /// An empty path means that changes were missed.
    void changed(const QString &path, bool isFolder);

private:
    void readEvents();

    int m_descriptor;
    QHash<int, QString> m_folders;
};

} // namespace proofdeck
