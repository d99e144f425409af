#pragma once

#include "app/desktop/review/draftmover.h"
#include "app/desktop/review/linecommands.h"
#include "app/desktop/review/reviewpage.h"

namespace proofdeck {

/// Draft comments on lines, viewed marks, and the choice of commits and versions.
class DraftingPart : public PagePart
{
    Q_OBJECT

public:
    explicit DraftingPart(ReviewPage &page);

    [[nodiscard]] ScopeController &scope() { return m_scope; }
    [[nodiscard]] const LineCommands &lines() const { return m_lines; }
    [[nodiscard]] bool isFirstVisit() const { return m_progress.isFirstVisit(); }

    PageCommands commands() const override { return {.view = m_scope.commands(), .review = {m_undo}}; }
    bool isLoading() const override { return m_scope.isLoading() || m_progress.isLoading(); }
    void storeChanged() override;
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;
    bool handleRefreshError(const Error &error) override;

private:
    void addCommitList();
    void connectControllers();
    void connectMessages();
    void showPins();
    void undoDelete();
    void resumeWriting();

    ReviewPage &m_page;
    ReviewDocument &m_document;
    ProgressController m_progress;
    ScopeController m_scope;
    LineCommands m_lines;
    DraftMover m_mover;
    QAction *m_undo;
};

} // namespace proofdeck
