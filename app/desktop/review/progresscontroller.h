#pragma once

#include "app/desktop/review/reviewloader.h"
#include "app/desktop/review/viewedcontroller.h"
#include "app/store/progressstore.h"

namespace proofdeck {

/// Keeps the reader's place between visits: viewed files, read comments, and the versions that were seen.
class ProgressController : public QObject
{
    Q_OBJECT

public:
    ProgressController(ReviewDocument &document, const ReviewLoader &loader);

    /// By its index in the rows. The mark belongs to the file's whole change in the pull request.
    void toggleViewed(int file) { m_viewed.toggle(file); }
    [[nodiscard]] bool isLoading() const { return m_viewed.isLoading(); }
    /// The snapshot's diff is on screen.
    void noteShown();
    /// Until the first snapshot that any window shows, which marks the opening post as read.
    [[nodiscard]] bool isFirstVisit() const;
    [[nodiscard]] const QList<Version> &seenVersions() const { return m_seen; }

signals:
    void failed(const proofdeck::Error &error);

private:
    void loadViewed();
    void noteSnapshot();
    [[nodiscard]] Result<> readSeenVersions();
    [[nodiscard]] Result<> markUnread();
    void report(const Result<> &result);

    ReviewDocument &m_document;
    /// Of `m_store`. Signing in and renaming the repository change it.
    QString m_storeKey;
    ProgressStore m_store;
    QList<Version> m_seen;
    ViewedController m_viewed;
};

} // namespace proofdeck
