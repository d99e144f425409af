#pragma once

#include "app/desktop/code/codepart.h"
#include "app/review/local/checkoutwatcher.h"
#include "views/diff/bookmark.h"

#include <QElapsedTimer>

namespace proofdeck {

/// Keeps a checkout's page true to its files without moving the reader, and offers the branch's pull request.
class CheckoutPart : public PagePart
{
    Q_OBJECT

public:
    CheckoutPart(ReviewPage &page, CodeBrowser &browser);

    PageCommands commands() const override { return {.view = {m_openPull}}; }
    void wake() override;
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;
    bool handleRefreshError(const Error &error) override;

private:
    void followBranch(const Error &news);
    void noteChange();
    void refreshIfStale();
    void showWarnings(const ReviewSnapshot &snapshot);
    void findPullRequest();

    ReviewPage &m_page;
    ReviewDocument &m_document;
    CheckoutWatcher m_watcher;
    std::optional<Bookmark> m_bookmark;
    QString m_formerHead;
    bool m_isStale = false;
    QElapsedTimer m_loadTime;
    QTimer m_pause;
    /// A file that is being written can fail one load, so only the second failure in a row is reported.
    bool m_hasFailed = false;
    QString m_warning;
    QAction *m_openPull;
    QPushButton *m_pullButton;
    std::optional<TopicRef> m_pull;
};

} // namespace proofdeck
