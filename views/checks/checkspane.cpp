#include "views/checks/checkspane.h"

#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/statechips.h"

#include <QBoxLayout>
#include <QSplitter>

namespace proofdeck {

ChecksPane::ChecksPane()
{
    m_list->setAccessibleName(tr("Checks"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setIconSize({16, 16});
    setLook(m_list, "checks");
    auto *sidebar = new QFrame;
    setLook(sidebar, "sidebar");
    column(sidebar, {6, 8, 6, 8})->addWidget(m_list);

    m_state->setFocusPolicy(Qt::StrongFocus);
    m_stack->addWidget(m_state);
    m_stack->addWidget(m_log);
    auto *content = new QWidget;
    QVBoxLayout *layout = column(content);
    layout->addWidget(makeHeader());
    layout->addWidget(m_stack, 1);

    auto *splitter = new QSplitter;
    splitter->addWidget(sidebar);
    splitter->addWidget(content);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({280, 1000});
    column(this)->addWidget(splitter);
    showInStack(m_state);
    addCommands();

    connect(m_list, &QListWidget::currentRowChanged, this, [this] {
        showHeader();
        emit currentChanged();
    });
    connect(m_state, &StatePane::retryRequested, this, &ChecksPane::retryRequested);
    connect(m_fix, &QPushButton::clicked, this, &ChecksPane::fixRequested);
    connect(m_rerun, &QPushButton::clicked, this, &ChecksPane::rerunRequested);
    connect(m_browse, &QToolButton::clicked, this, [this] { emit linkActivated(current()->url); });
    connect(m_log, &LogView::noted, this, &ChecksPane::noted);
    connect(m_log, &LogView::lineActivated, this, &ChecksPane::activateLine);
    connect(m_find, &QLineEdit::textChanged, this, [this] { search(m_log->cursorLine(), 1); });
    connect(m_find, &QLineEdit::returnPressed, this, [this] { search(m_log->cursorLine() + 1, 1); });
}

void ChecksPane::showChecks(QList<Check> checks, bool canRerun)
{
    m_canRerun = canRerun;
    std::ranges::sort(checks, {}, [](const Check &check) { return std::tie(check.state, check.name, check.id); });
    if (checks == m_checks)
        return;
    // Until somebody has looked, it is the worst.
    const Check before = current() && isVisible() ? *current() : Check();
    const auto namesake = std::ranges::find(checks, before.name, &Check::name);
    const bool isGone = std::ranges::count(checks, before.key(), &Check::key) == 0;
    const QString chosen = isGone && namesake != checks.end() ? namesake->key() : before.key();
    {
        const QSignalBlocker blocker(m_list);
        m_checks = checks;
        m_list->clear();
        for (const Check &check : std::as_const(m_checks)) {
            const Chip chip = checkChip(check.state);
            auto *item = new QListWidgetItem(icon(chip.icon, chip.color), check.name.simplified(), m_list);
            item->setToolTip(toolTipText(check.name));
        }
        m_list->setCurrentRow(0);
        choose(chosen);
    }
    showHeader();
    emit currentChanged();
}

const Check *ChecksPane::current() const
{
    return m_list->currentRow() < 0 ? nullptr : &m_checks[m_list->currentRow()];
}

void ChecksPane::choose(const QString &key)
{
    if (const auto found = std::ranges::find(m_checks, key, &Check::key); found != m_checks.end())
        m_list->setCurrentRow(static_cast<int>(found - m_checks.begin()));
}

void ChecksPane::setFailingOnBase(const QStringList &names, const QString &base)
{
    m_failingOnBase = names;
    m_base = base;
    showHeader();
}

void ChecksPane::setProblem(const QString &problem)
{
    m_problem = problem;
    showHeader();
}

void ChecksPane::showLoading()
{
    m_state->showNote(u"clock"_s, tr("Reading the log…"));
    m_findings.clear();
    showInStack(m_state);
}

void ChecksPane::showLog(const JobLogPtr &log, const QList<Finding> &findings)
{
    m_findings = findings;
    const bool isSameJob =
        std::exchange(m_logOwner, current()->key()) == current()->key() && m_stack->currentWidget() == m_log;
    if (!isSameJob)
        m_log->openLog(log);
    else if (log != m_log->log())
        m_log->updateLog(log);
    showInStack(m_log);
}

void ChecksPane::showNoLog(const Error &reason, const QList<Finding> &findings)
{
    m_findings = findings;
    if (reason.kind == Error::Kind::NotFound)
        m_state->showNote(u"external"_s, tr("No log to show"), reason.text());
    else
        m_state->showError(tr("Cannot read the log"), reason);
    showInStack(m_state);
}

void ChecksPane::addCommands()
{
    const auto step = [this](int direction) {
        m_list->setCurrentRow(std::clamp(m_list->currentRow() + direction, 0, std::max(0, m_list->count() - 1)));
    };
    m_commands = {
        addKeyAction(this, tr("Next Check"), {Qt::Key_BracketRight}, [step] { step(1); }),
        addKeyAction(this, tr("Previous Check"), {Qt::Key_BracketLeft}, [step] { step(-1); }),
        addKeyAction(this, tr("Next Finding in the Log"), {Qt::Key_N}, [this] { stepFinding(1); }),
        addKeyAction(this, tr("Previous Finding in the Log"), {Qt::Key_P}, [this] { stepFinding(-1); }),
        addKeyAction(this, tr("Search the Log"), {Qt::CTRL | Qt::Key_F, Qt::Key_Slash},
                     [this] {
                         m_find->setFocus();
                         m_find->selectAll();
                     }),
        addKeyAction(this, tr("Open the Check's Page"), {Qt::Key_O},
                     [this] {
                         if (m_browse->isEnabled())
                             m_browse->click();
                         else
                             emit noted(tr("This check has no page."));
                     }),
        addKeyAction(this, tr("Run the Check Again"), {Qt::Key_R}, [this] { emit rerunRequested(); }),
    };
    addKeyAction(this, {}, {Qt::Key_F3}, [this] { search(m_log->cursorLine() + 1, 1); });
    addKeyAction(this, {}, {Qt::SHIFT | Qt::Key_F3, Qt::SHIFT | Qt::Key_Return},
                 [this] { search(m_log->cursorLine() - 1, -1); });
    addKeyAction(m_find, {}, {Qt::Key_Escape}, [this] { m_log->setFocus(); });
}

QWidget *ChecksPane::makeHeader()
{
    auto *header = new QFrame;
    setLook(header, "header");
    m_name->setFont(textFont(1, QFont::DemiBold));
    makeSearchField(m_find, tr("Search the log"));
    m_find->setFixedWidth(220);
    m_fix->setToolTip(tr("Give all failed checks to the agent (Ctrl+Shift+X)"));
    m_rerun->setToolTip(tr("Run the check again (r)"));
    QHBoxLayout *layout = row(header, {14, 6, 10, 6}, 10);
    layout->addWidget(m_name);
    layout->addWidget(m_facts, 1);
    layout->addStretch();
    layout->addWidget(m_find);
    layout->addWidget(m_fix);
    layout->addWidget(m_rerun);
    layout->addWidget(m_browse);
    return header;
}

void ChecksPane::showHeader()
{
    const Check *check = current();
    if (!check)
        return;
    QList<Chip> chips;
    if (!check->description.isEmpty())
        chips.append({check->description.simplified().left(80)});
    if (m_failingOnBase.contains(check->name))
        chips.append({tr("Also fails on %1").arg(m_base), u"info"_s, &Theme::warning, &Theme::warningSoft,
                      tr("This change may not be the cause.")});
    if (!m_problem.isEmpty())
        chips.append({tr("Findings may be missing"), u"warning"_s, &Theme::warning, &Theme::warningSoft, m_problem});
    m_name->setText(check->name.simplified());
    m_facts->setChips(chips);
    m_browse->setEnabled(!check->url.isEmpty());
    m_fix->setVisible(check->state == Check::State::Failed);
    m_rerun->setVisible(m_canRerun && check->isJob && check->state != Check::State::Pending);
}

void ChecksPane::showInStack(QWidget *view)
{
    if (m_stack->currentWidget() == view && focusProxy() == view)
        return;
    const bool hadFocus = m_stack->currentWidget()->hasFocus() || (view != m_log && m_find->hasFocus());
    m_stack->setCurrentWidget(view);
    setFocusProxy(view);
    if (hadFocus)
        view->setFocus();
    m_find->setVisible(view == m_log);
}

void ChecksPane::stepFinding(int direction)
{
    QList<int> lines;
    for (const Finding &finding : std::as_const(m_findings)) {
        if (finding.logLine && (*finding.logLine - m_log->cursorLine()) * direction > 0)
            lines.append(*finding.logLine);
    }
    if (lines.isEmpty())
        emit noted(direction > 0 ? tr("No later line of the log names a line of the code.")
                                 : tr("No earlier line of the log names a line of the code."));
    else
        m_log->showLine(direction > 0 ? std::ranges::min(lines) : std::ranges::max(lines));
}

void ChecksPane::activateLine(int line)
{
    if (const auto found = std::ranges::find(m_findings, line, &Finding::logLine); found != m_findings.end())
        emit findingActivated(Finding(*found));
    else
        emit noted(tr("This line names no line of the code. Press n for the next that does."));
}

void ChecksPane::search(int start, int direction)
{
    const QString text = m_find->text();
    m_log->setSought(text);
    m_search.abandon();
    m_isSearching = !text.isEmpty() && m_stack->currentWidget() == m_log;
    if (!m_isSearching)
        return;
    const JobLogPtr log = m_log->log();
    m_search.start(
        [=](const std::function<bool()> &isAbandoned) { return log->find(text, start, direction, isAbandoned); },
        [this, text, owner = m_logOwner](std::optional<int> line) {
            m_isSearching = false;
            if (!line)
                emit noted(tr("“%1” is not in the log.").arg(text));
            else if (owner == m_logOwner && *line < m_log->log()->lineCount())
                m_log->showLine(*line);
        });
}

} // namespace proofdeck
