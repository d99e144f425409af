#include "views/code/codepane.h"

#include "views/diff/diffcommands.h"
#include "views/diff/findbar.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QSplitter>

namespace proofdeck {

CodePane::CodePane(CardContext &context)
    : m_matchesCase(addKeyAction(m_searchBar, tr("Match case"), {Qt::ALT | Qt::Key_C}))
    , m_isPattern(addKeyAction(m_searchBar, tr("Regular expression"), {Qt::ALT | Qt::Key_X}))
    , m_base(addKeyAction(this, tr("Base"), {Qt::ALT | Qt::Key_1}, [this] { emit sideRequested(Side::Old); }))
    , m_head(addKeyAction(this, tr("Head"), {Qt::ALT | Qt::Key_2}, [this] { emit sideRequested(Side::New); }))
    , m_expand(addKeyAction(this, tr("Fill the page"), {Qt::Key_Z}))
    , m_view(new DiffView(m_rows, context))
    , m_findBar(new FindBar(*m_view))
{
    setAccessibleName(tr("Code"));
    setFocusPolicy(Qt::ClickFocus);
    m_view->setAccessibleName(tr("File"));
    m_view->scene().takesComments = true;
    std::ignore = addDiffCommands(*m_view, *m_code);
    addKeyAction(m_code, tr("Next Match"), {Qt::Key_F3}, [this] { m_findBar->step(1); });
    addKeyAction(m_code, tr("Previous Match"), {Qt::SHIFT | Qt::Key_F3}, [this] { m_findBar->step(-1); });

    setLook(m_listFrame, "sidebar");
    column(m_listFrame)->addWidget(m_list);
    QVBoxLayout *code = column(m_code);
    code->addWidget(m_findBar);
    code->addWidget(m_view, 1);
    m_stack->addWidget(m_state);
    m_stack->addWidget(m_code);
    auto *splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_listFrame);
    splitter->addWidget(m_stack);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({460, 820});
    QVBoxLayout *layout = column(this);
    layout->addWidget(makeHeader());
    layout->addWidget(splitter, 1);
    setTabOrder(m_field, m_list);
    setTabOrder(m_list, m_view);
    m_searchBar->hide();

    connect(m_state, &StatePane::retryRequested, this, &CodePane::retryRequested);
    connect(m_expand, &QAction::triggered, this, &CodePane::expandRequested);
}

CodePane::~CodePane()
{
    // It reads the rows, which would otherwise go first.
    delete m_code;
}

SearchQuery CodePane::query() const
{
    return {m_field->text(), m_matchesCase->isChecked(), m_isPattern->isChecked()};
}

void CodePane::showResults(const CodeResults &results, int current)
{
    m_results = results;
    m_title->setText(results.title);
    m_note->setText(results.note);
    m_list->showRows(results.rows, current);
    if (results.rows.isEmpty())
        releaseFocus(m_listFrame);
    m_listFrame->setVisible(!results.rows.isEmpty());
}

void CodePane::setSearch(const std::optional<SearchQuery> &query)
{
    const QSignalBlocker blocker(this);
    if (query && query->text != m_field->text())
        m_field->setText(query->text);
    if (query) {
        m_matchesCase->setChecked(query->matchesCase);
        m_isPattern->setChecked(query->isPattern);
    } else {
        releaseFocus(m_searchBar);
    }
    m_searchBar->setVisible(query.has_value());
    m_title->setVisible(!query);
}

void CodePane::showCode()
{
    // A whole file needs one column of numbers, which is what it gets in the split view.
    m_rows.setSplit(m_rows.fileCount() > 0 && m_rows.givenFile(0)->isListing);
    m_stack->setCurrentWidget(m_code);
}

StatePane &CodePane::showState()
{
    releaseFocus(m_code);
    m_stack->setCurrentWidget(m_state);
    return *m_state;
}

void CodePane::setSide(std::optional<Side> side)
{
    m_sides->setVisible(side.has_value());
    m_base->setEnabled(side.has_value());
    m_head->setEnabled(side.has_value());
    (side == Side::Old ? m_base : m_head)->setChecked(true);
}

void CodePane::closeFindBar()
{
    if (!m_findBar->isHidden())
        m_findBar->dismiss();
}

void CodePane::setExpanded(bool isExpanded)
{
    m_expand->setChecked(isExpanded);
}

void CodePane::takeFocus()
{
    if (isSearching()) {
        m_field->setFocus();
        m_field->selectAll();
    } else if (!m_results.rows.isEmpty()) {
        m_list->setFocus();
    } else if (m_stack->currentWidget() == m_code) {
        m_view->setFocus();
    } else {
        setFocus();
    }
}

/// The page's own search would take the key otherwise.
bool CodePane::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent *>(event)->matches(QKeySequence::Find)) {
        event->accept();
        return true;
    }
    return QFrame::event(event);
}

bool CodePane::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key == Qt::Key_Down || key == Qt::Key_Up)
        m_list->step(key == Qt::Key_Down ? 1 : -1);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        m_list->openCurrent();
    else
        return false;
    return true;
}

void CodePane::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        emit closeRequested();
    else if (event->matches(QKeySequence::Find) && m_stack->currentWidget() == m_code)
        m_findBar->open();
    else
        QFrame::keyPressEvent(event);
}

QWidget *CodePane::makeHeader()
{
    m_title->setFont(textFont(1, QFont::DemiBold));
    fillSearchBar();
    auto *versions = new QActionGroup(this);
    QHBoxLayout *sides = row(m_sides, {0, 0, 8, 0}, 2);
    for (QAction *action : {m_base, m_head}) {
        action->setCheckable(true);
        action->setActionGroup(versions);
        sides->addWidget(actionButton(action, "segment"));
    }
    m_expand->setCheckable(true);
    m_expand->setIcon(icon(u"expand"_s));
    QToolButton *close = iconButton(u"cross"_s, tr("Close (Esc)"));
    connect(close, &QToolButton::clicked, this, &CodePane::closeRequested);

    auto *header = new QFrame;
    setLook(header, "header");
    QHBoxLayout *layout = row(header, {12, 4, 8, 4}, 2);
    layout->addWidget(m_title);
    layout->addWidget(m_searchBar);
    layout->addSpacing(10);
    layout->addWidget(m_note, 1);
    layout->addWidget(m_sides);
    layout->addWidget(actionButton(m_expand));
    layout->addWidget(close);
    return header;
}

void CodePane::fillSearchBar()
{
    makeSearchField(m_field, tr("Search the whole repository"));
    m_field->setFixedWidth(360);
    m_field->installEventFilter(this);
    connect(m_field, &QLineEdit::textChanged, this, &CodePane::queryChanged);
    QHBoxLayout *layout = row(m_searchBar, {}, 4);
    layout->addWidget(m_field);
    for (QAction *option : {m_matchesCase, m_isPattern}) {
        option->setCheckable(true);
        option->setIconText(option == m_matchesCase ? u"Aa"_s : u".*"_s);
        QToolButton *button = actionButton(option, "segment");
        button->setAccessibleName(option->text());
        layout->addWidget(button);
        connect(option, &QAction::toggled, this, &CodePane::queryChanged);
    }
}

} // namespace proofdeck
