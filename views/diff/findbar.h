#pragma once

#include "views/diff/diffview.h"
#include "views/widgets/latestwork.h"

#include <QLabel>
#include <QLineEdit>

namespace proofdeck {

/// Searches all of a diff as one types, on another thread, and steps the view through the matches. What
/// typing finds is only tried out: the view goes back unless the reader steps on, or turns to the diff.
class FindBar : public QFrame
{
    Q_OBJECT

public:
    explicit FindBar(DiffView &view);

    /// Starts from the text that is selected in the diff, if any.
    void open();
    void step(int direction);
    void dismiss();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// With `jumps`, it goes to the first match from the cursor on.
    void search(bool jumps);
    void showResult(SearchResult result);
    [[nodiscard]] qsizetype firstMatchFromCursor() const;
    void goTo(qsizetype match);
    void showCount();
    void acceptPlace();
    void returnToOrigin();

    DiffView &m_view;
    QLineEdit *m_field = new QLineEdit;
    QAction *m_matchesCase;
    QAction *m_isPattern;
    QLabel *m_count;
    LatestWork<SearchResult> m_work;
    QLabel *m_hint;
    bool m_jumps = false;
    /// Return came before the matches did.
    bool m_isWanted = false;
    /// Where the reader was before typing moved the view.
    std::optional<DiffView::Position> m_origin;
};

} // namespace proofdeck
