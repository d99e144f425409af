#pragma once

#include "app/desktop/review/reviewpage.h"
#include "app/desktop/workspace.h"
#include "views/review/mergedialog.h"

#include <QPointer>

namespace proofdeck {

/// Runs the dialog that merges, and says what became of a merge that waited.
class MergeController : public QObject
{
    Q_OBJECT

public:
    MergeController(ReviewPage &page, Workspace &workspace);

    /// If a merge waits, it offers to call that off.
    void open();
    /// For the dialog, if it is open.
    void showLanding(const Result<Landing> &landing);
    /// Reads the record again.
    void notePlan();

    [[nodiscard]] bool isPlanned() const { return m_isPlanned; }
    [[nodiscard]] bool isSending() const { return m_isSending; }

signals:
    void planChanged();
    /// The dialog wants it as it is now.
    void landingWanted();

private:
    void send(bool waitsForChecks);
    void showMerged(const MergeOutcome &outcome);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    Workspace &m_workspace;
    QPointer<MergeDialog> m_dialog;
    bool m_isPlanned = false;
    bool m_isSending = false;
};

} // namespace proofdeck
