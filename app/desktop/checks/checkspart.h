#pragma once

#include "app/desktop/checks/checkreports.h"
#include "app/desktop/review/pagepart.h"
#include "app/desktop/review/reviewpage.h"
#include "views/checks/checkspane.h"

namespace proofdeck {

/// The tab with a pull request's checks and their logs, and the findings on the diff's lines.
class ChecksPart : public PagePart
{
    Q_OBJECT

public:
    explicit ChecksPart(ReviewPage &page);

    PageCommands commands() const override { return {.go = {m_menu}}; }
    bool isLoading() const override
    {
        return m_reports.isLoading() || (m_pane && m_pane->isSearching()) || m_isRerunning;
    }
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;

private:
    void makePane();
    void showCurrent();
    void showFindings();
    void showInLog(const Finding &finding);
    void showInDiff(const Finding &finding);
    void rerun();

    ReviewPage &m_page;
    ReviewDocument &m_document;
    /// Null until the pull request has checks.
    ChecksPane *m_pane = nullptr;
    QAction *m_menu;
    CheckReports m_reports;
    bool m_isRerunning = false;
};

} // namespace proofdeck
