#pragma once

#include "views/diff/diffview.h"
#include "views/widgets/latestwork.h"

#include <QLabel>
#include <QLineEdit>

namespace proofdeck {

/// Searches all of a diff as one types, on another thread, and steps the view through the matches.
class FindBar : public QFrame
{
    Q_OBJECT

public:
    explicit FindBar(DiffView &view);

    /// Starts from the text that is selected in the diff, if any.
    void open();
    void step(int direction);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    /// With `jumps`, it goes to the first match from the cursor on.
    void search(bool jumps);
    void showResult(SearchResult result);
    [[nodiscard]] qsizetype firstMatchFromCursor() const;
    void goTo(qsizetype match);
    void showCount();
    void dismiss();

    DiffView &m_view;
    QLineEdit *m_field = new QLineEdit;
    QAction *m_matchesCase;
    QAction *m_isPattern;
    QLabel *m_count;
    LatestWork<SearchResult> m_work;
    bool m_jumps = false;
};

} // namespace proofdeck
