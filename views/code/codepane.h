#pragma once

#include "models/diff/diffsearch.h"
#include "views/code/resultlist.h"
#include "views/diff/diffview.h"
#include "views/widgets/statepane.h"

#include <QStackedWidget>

namespace proofdeck {

class FindBar;

/// Code from anywhere in the repository: a list of places, beside the file or commit that is being looked at.
class CodePane : public QFrame
{
    Q_OBJECT

public:
    explicit CodePane(CardContext &context);
    ~CodePane() override;

    [[nodiscard]] DiffView &view() const { return *m_view; }
    [[nodiscard]] ResultList &list() const { return *m_list; }
    [[nodiscard]] const CodeResults &results() const { return m_results; }
    [[nodiscard]] bool isSearching() const { return !m_searchBar->isHidden(); }
    [[nodiscard]] SearchQuery query() const;
    [[nodiscard]] Side side() const { return m_base->isChecked() ? Side::Old : Side::New; }

    /// Without rows, the list hides. See `ResultList::showRows` for `current`.
    void showResults(const CodeResults &results, int current);
    /// Puts the field for a search in place of the title, or takes it away. Emits nothing.
    void setSearch(const std::optional<SearchQuery> &query);
    void showCode();
    /// In place of the code.
    StatePane &showState();
    /// Which version of a file shows. Absent for anything else.
    void setSide(std::optional<Side> side);
    void closeFindBar();
    void setExpanded(bool isExpanded);
    /// On the field, else the list, else the code.
    void takeFocus();

signals:
    void queryChanged();
    void sideRequested(proofdeck::Side side);
    void expandRequested(bool isExpanded);
    void retryRequested();
    void closeRequested();

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    [[nodiscard]] QWidget *makeHeader();
    void fillSearchBar();

    DiffRowModel m_rows;
    CodeResults m_results;
    QLabel *m_title = new ElidedLabel;
    QLabel *m_note = new ElidedLabel(Qt::ElideRight, "muted");
    QWidget *m_searchBar = new QWidget;
    QLineEdit *m_field = new QLineEdit;
    QAction *m_matchesCase;
    QAction *m_isPattern;
    QWidget *m_sides = new QWidget;
    QAction *m_base;
    QAction *m_head;
    QAction *m_expand;
    ResultList *m_list = new ResultList;
    QFrame *m_listFrame = new QFrame;
    DiffView *m_view;
    FindBar *m_findBar;
    QWidget *m_code = new QWidget;
    StatePane *m_state = new StatePane;
    QStackedWidget *m_stack = new QStackedWidget;
};

} // namespace proofdeck
