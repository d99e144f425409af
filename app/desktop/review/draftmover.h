#pragma once

#include "app/desktop/review/draftcontroller.h"

namespace proofdeck {

/// Ties a draft comment to other lines, as when its own have changed.
class DraftMover : public QObject
{
    Q_OBJECT

public:
    DraftMover(ReviewDocument &document, DraftController &drafts, QWidget &page);

signals:
    /// The reader must now select lines.
    void choosing();
    void noted(const QString &message);

private:
    /// The one that the reader asked to move, or the only one whose code changed, or else one that they now pick.
    void moveTo(const LineAnchor &anchor);

    ReviewDocument &m_document;
    DraftController &m_drafts;
    QWidget &m_page;
    std::optional<qint64> m_chosen;
};

} // namespace proofdeck
