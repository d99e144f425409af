#pragma once

#include "views/diff/diffview.h"
#include "views/widgets/banner.h"
#include "views/widgets/latestwork.h"

#include <QTimer>

namespace proofdeck {

/// Looks through a view's diff on another thread, gives the view its `DiffFindings`, and warns of hidden characters.
class FindingsBanner : public Banner
{
    Q_OBJECT

public:
    explicit FindingsBanner(DiffView &view);

    void showNextHiddenCharacter();

private:
    void showFindings(DiffFindings findings);

    DiffView &m_view;
    QList<FilePtr> m_files;
    LatestWork<DiffFindings> m_work;
    /// While a diff streams in, it is looked through once it pauses.
    QTimer m_delay;
};

} // namespace proofdeck
