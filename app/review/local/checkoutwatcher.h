#pragma once

#include "app/system/folderwatcher.h"
#include "app/system/latesttask.h"
#include "models/diff/snapshot.h"

#include <QTimer>

namespace proofdeck {

/// Tells when a checkout's files, index or branches may have changed. It costs nothing while they do not, or while only
/// ignored files do.
class CheckoutWatcher : public QObject
{
    Q_OBJECT

public:
    CheckoutWatcher(LifetimePtr lifetime, QString folder);

    /// After each load, from which it learns what is ignored. It watches nothing before the first.
    void follow(const ReviewSnapshot &snapshot);

signals:
    /// Once for changes that come close together.
    void changed();
    /// From then on it reports a change every two seconds.
    void failed(const proofdeck::Error &error);

private:
    void noteChange(const QString &path, bool isFolder);
    [[nodiscard]] bool isIgnored(const QString &path) const;
    void watchAll(const Result<QStringList> &folders);

    QString m_folder;
    QSet<QString> m_ignored;
    FolderWatcher m_watcher;
    LatestTask m_listing;
    bool m_needsListing = true;
    QTimer m_delay;
    QTimer m_polling;
};

} // namespace proofdeck
