#include "views/diff/findbar.h"

#include "views/widgets/keyactions.h"
#include "views/widgets/widgets.h"

#include <QKeyEvent>

namespace proofdeck {

FindBar::FindBar(DiffView &view)
    : m_view(view)
    , m_matchesCase(addKeyAction(this, tr("Match case"), {Qt::ALT | Qt::Key_C}))
    , m_isPattern(addKeyAction(this, tr("Regular expression"), {Qt::ALT | Qt::Key_X}))
    , m_count(new ElidedLabel(Qt::ElideRight, "muted"))
    , m_hint(plainLabel(tr("Tab stays here, Esc goes back"), "muted"))
{
    setLook(this, "header");
    makeSearchField(m_field, tr("Search the changes"));
    m_field->setFixedWidth(300);
    QHBoxLayout *layout = row(this, {12, 6, 8, 6}, 4);
    layout->addWidget(m_field);
    for (QAction *option : {m_matchesCase, m_isPattern}) {
        option->setCheckable(true);
        option->setIconText(option == m_matchesCase ? u"Aa"_s : u".*"_s);
        QToolButton *button = actionButton(option, "segment");
        button->setAccessibleName(option->text());
        layout->addWidget(button);
        connect(option, &QAction::toggled, this, [this] { search(true); });
    }
    const auto addButton = [&](const QString &iconName, const QString &name, const std::function<void()> &run) {
        QToolButton *button = iconButton(iconName, name);
        layout->addWidget(button);
        connect(button, &QToolButton::clicked, this, run);
    };
    addButton(u"chevron-up"_s, tr("Previous match (Shift+Return)"), [this] { step(-1); });
    addButton(u"chevron-down"_s, tr("Next match (Return)"), [this] { step(1); });
    layout->addSpacing(6);
    layout->addWidget(m_count, 1);
    layout->addWidget(m_hint);
    m_hint->hide();
    m_field->installEventFilter(this);
    view.installEventFilter(this);
    addButton(u"cross"_s, tr("Close the search"), [this] { dismiss(); });
    hide();
    connect(m_field, &QLineEdit::textChanged, this, [this] { search(true); });
    connect(&view.model(), &DiffRowModel::filesChanged, this, [this] {
        if (!isHidden())
            search(false);
    });
}

void FindBar::open()
{
    const bool wasHidden = isHidden();
    show();
    if (const DiffSelection &selection = m_view.selection();
        selection.hasText() && selection.start.row == selection.cursor.row) {
        const QString text = selectedText(m_view.model(), selection);
        m_field->setText(m_isPattern->isChecked() ? QRegularExpression::escape(text) : text);
    } else if (wasHidden) {
        search(false);
    }
    m_field->setFocus();
    m_field->selectAll();
}

void FindBar::step(int direction)
{
    if (isHidden())
        open();
    acceptPlace();
    const DiffScene &scene = m_view.scene();
    const qsizetype count = std::ssize(scene.search.matches);
    m_jumps = m_isWanted = m_work.isRunning();
    if (m_jumps || count == 0)
        return;
    const qsizetype first = firstMatchFromCursor();
    const auto isInLineOf = [&](qsizetype one, qsizetype other) {
        const auto &matches = scene.search.matches;
        return one >= 0 && other < count && matches[one].file == matches[other].file
            && matches[one].line == matches[other].line;
    };
    // If the reader has moved on, so does the search.
    const qsizetype next = isInLineOf(scene.currentMatch, first) ? scene.currentMatch + direction
        : direction > 0                                          ? first
                                                                 : first - 1;
    goTo((next + count) % count);
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        step(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    } else if (event->key() == Qt::Key_Escape) {
        returnToOrigin();
        dismiss();
    } else {
        QFrame::keyPressEvent(event);
    }
}

bool FindBar::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == &m_view && event->type() == QEvent::FocusIn)
        acceptPlace();
    const bool isTab = watched == m_field && event->type() == QEvent::KeyPress
        && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Tab;
    if (isTab)
        m_view.setFocus();
    return isTab;
}

void FindBar::acceptPlace()
{
    if (!m_origin)
        return;
    const DiffView::Position found = m_view.position();
    returnToOrigin();
    emit m_view.aboutToJump();
    m_view.setPosition(found);
}

void FindBar::returnToOrigin()
{
    if (const auto origin = std::exchange(m_origin, std::nullopt))
        m_view.setPosition(*origin);
    m_hint->hide();
}

void FindBar::search(bool jumps)
{
    const auto expression =
        SearchQuery{m_field->text(), m_matchesCase->isChecked(), m_isPattern->isChecked()}.expression();
    m_jumps = jumps;
    m_isWanted = false;
    if (expression && !m_field->text().isEmpty() && !isHidden()) {
        m_work.start(std::bind_front(searchDiff, m_view.model().diff().files(), *expression),
                     std::bind_front(&FindBar::showResult, this));
        return;
    }
    m_work.abandon();
    showResult({});
    if (!expression) {
        m_count->setText(expression.error().message);
        setLook(m_count, "error");
    }
}

void FindBar::showResult(SearchResult result)
{
    DiffScene &scene = m_view.scene();
    scene.search = std::move(result);
    scene.currentMatch = -1;
    if (m_jumps)
        returnToOrigin();
    if (m_jumps && !scene.search.matches.empty()) {
        m_origin = m_view.position();
        m_hint->show();
        m_view.moveSilently([&] { goTo(firstMatchFromCursor() % std::ssize(scene.search.matches)); });
        if (m_isWanted || m_view.hasFocus())
            acceptPlace();
    }
    showCount();
}

qsizetype FindBar::firstMatchFromCursor() const
{
    const int row = m_view.selection().cursor.row;
    if (row < 0)
        return 0;
    const DiffRow &at = m_view.model().row(row);
    return m_view.scene().search.firstFrom(m_view.model().fileIndexAt(row),
                                           at.index(at.sideNearest(m_view.selection().side)));
}

void FindBar::goTo(qsizetype match)
{
    DiffScene &scene = m_view.scene();
    const auto [file, index, range] = scene.search.matches[match];
    const DiffLine &line = scene.search.files[file]->lines[index];
    const Side side = line.newNumber > 0 ? Side::New : Side::Old;
    scene.currentMatch = match;
    m_view.showLine(file, side, line.number(side), range);
    showCount();
}

void FindBar::showCount()
{
    const DiffScene &scene = m_view.scene();
    const qsizetype count = std::ssize(scene.search.matches);
    const QString total = QLocale().toString(count) + (scene.search.isCut() ? u"+"_s : QString());
    m_count->setText(m_field->text().isEmpty() ? QString()
                         : count == 0          ? tr("No matches")
                         : scene.currentMatch >= 0
                         ? tr("%1 of %2").arg(QLocale().toString(scene.currentMatch + 1), total)
                         : tr("%1 matches", nullptr, int(count)).arg(total));
    setLook(m_count, "muted");
    m_view.viewport()->update();
}

void FindBar::dismiss()
{
    m_view.setFocus();
    hide();
    search(false);
}

} // namespace proofdeck
