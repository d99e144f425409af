#include "views/agent/runpanel.h"

#include "views/agent/seedview.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/texteditor.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace proofdeck {

Chip runStateChip(Run::State state)
{
    const QString text = runStateText(state);
    switch (state) {
    case Run::State::Running:
    case Run::State::Publishing:
        return {text, u"clock"_s, &Theme::warning, &Theme::warningSoft};
    case Run::State::Waiting:
        return {text, u"eye"_s, &Theme::link, &Theme::accentSoft};
    case Run::State::Published:
        return {text, u"check"_s, &Theme::success, &Theme::successSoft};
    case Run::State::Failed:
        return {text, u"cross"_s, &Theme::danger, &Theme::dangerSoft};
    default:
        return {text, {}, &Theme::muted, &Theme::hover};
    }
}

RunPanel::RunPanel(DraftEditor &editor, MarkdownResources &markdown)
    : m_editor(editor)
    , m_transcript(new TranscriptView(markdown))
    , m_cancel(pushButton(tr("Cancel the run")))
    , m_result(pushButton({}))
    , m_send(pushButton(tr("Send")))
{
    setLook(this, "sidebar");
    setFocusProxy(m_followUp);
    setLook(m_plan, "card");
    QVBoxLayout *plan = column(m_plan, {10, 6, 10, 8}, 2);
    plan->addWidget(m_planTitle);
    plan->addWidget(m_planSteps);
    m_runs->setAccessibleName(tr("Runs"));
    m_runs->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_followUp->setAccessibleName(tr("Follow-up message"));
    m_followUp->setTabChangesFocus(true);
    m_followUp->setFixedHeight(2 * fontMetrics().lineSpacing() + 24);

    QToolButton *close = iconButton(u"cross"_s, tr("Close the agent panel"));
    QHBoxLayout *top = row(nullptr, {}, 6);
    top->addWidget(m_title, 1);
    top->addWidget(m_runs, 1);
    top->addWidget(close);
    QHBoxLayout *buttons = row(nullptr, {}, 6);
    buttons->addWidget(m_cancel);
    buttons->addWidget(m_result);
    buttons->addStretch();
    buttons->addWidget(m_send);
    QVBoxLayout *layout = column(this, {14, 12, 14, 12}, 8);
    layout->addLayout(top);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_facts, m_plan, m_transcript, m_question, m_problem,
                                                            m_refusals, m_banner, m_followUp})
        layout->addWidget(widget, widget == m_transcript ? 1 : 0);
    layout->addLayout(buttons);

    m_send->setToolTip(
        addKeyAction(this, tr("Send the follow-up"), {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}, [this] {
            m_send->click();
        })->toolTip());
    connect(close, &QToolButton::clicked, this, &RunPanel::closeRequested);
    connect(m_cancel, &QPushButton::clicked, this, &RunPanel::cancelRequested);
    connect(m_result, &QPushButton::clicked, this, &RunPanel::resultRequested);
    connect(m_send, &QPushButton::clicked, this, &RunPanel::followUpRequested);
    connect(m_runs, &QComboBox::activated, this, [this] { emit runChosen(m_runs->currentData().toLongLong()); });
    connect(m_followUp, &QPlainTextEdit::textChanged, this, [this] {
        if (m_isRefreshing)
            return;
        m_editor.setText(followUpSlot(), typedText(*m_followUp));
        showFollowUp();
    });
    connect(&editor, &DraftEditor::changed, this, &RunPanel::showFollowUp);
}

void RunPanel::showRuns(const QList<Run> &runs)
{
    m_runs->clear();
    for (const Run &run : runs)
        m_runs->addItem(u"%1 · %2 · %3 · %4"_s.arg(QString::number(run.id), run.title(), runStateText(run.state),
                                                   relativeTime(run.created)),
                        run.id);
    m_runs->setCurrentIndex(m_runs->findData(m_runId));
    m_runs->setVisible(runs.size() > 1);
    m_title->setVisible(runs.size() <= 1);
}

void RunPanel::setResultInFront(bool isInFront)
{
    m_isResultInFront = isInFront;
    m_result->setVisible(m_hasResult && !isInFront);
}

void RunPanel::showRun(const Run &run, const QList<PermissionRequest> &questions, bool isOurs, bool isPreparing)
{
    if (std::exchange(m_runId, run.id) != run.id) {
        m_transcript->clear();
        m_banner->hide();
        m_questionId = -1;
        m_runs->setCurrentIndex(m_runs->findData(run.id));
    }
    m_title->setText(tr("Agent: %1").arg(run.title()));
    QList<Chip> facts{runStateChip(run.state), {run.agent, u"agent"_s}, {tr("run %1").arg(run.id)}};
    if (run.isBusy() && !isOurs)
        facts.append({tr("in another window or command")});
    for (const QString &fact :
         {fontMetrics().elidedText(run.report.model.simplified(), Qt::ElideMiddle, 200), run.report.usageText()}) {
        if (!fact.isEmpty())
            facts.append({fact, {}, &Theme::muted, &Theme::hover});
    }
    m_facts->setChips(facts);
    showPlan(run.report);
    m_transcript->showTranscript(run.transcript);
    showQuestion(questions);

    const bool hasFailed = run.state == Run::State::Failed;
    if (!run.problem.isEmpty() && (!m_isResultInFront || run.state != Run::State::Waiting))
        m_problem->showMessage(Banner::Tone::Danger, run.problem, hasFailed ? tr("Try again…") : QString(),
                               [this] { emit retryRequested(); });
    else if (run.state == Run::State::Silent)
        m_problem->showMessage(Banner::Tone::Info, tr("The agent chose to say nothing."));
    else
        m_problem->hide();

    const bool waits = run.state == Run::State::Waiting;
    if (run.state != Run::State::Running && m_cancel->hasFocus())
        setFocus();
    m_cancel->setVisible(run.state == Run::State::Running && isOurs);
    m_hasResult = run.state != Run::State::Running && run.hasResult();
    setResultInFront(m_isResultInFront);
    if (const QString text = waits    ? tr("Review the result")
            : run.proposals.isEmpty() ? tr("Show its changes")
                                      : tr("Show the result");
        m_result->text() != text) {
        m_result->setText(text);
        setLook(m_result, waits ? "primary" : "");
    }
    m_followUp->setPlaceholderText(waits ? tr("Write a follow-up to the agent, or go to the result with Ctrl+4")
                                         : tr("Write a follow-up to the agent"));
    m_takesFollowUp = !run.isBusy() && !isPreparing;
    showFollowUp();
}

void RunPanel::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        emit closeRequested();
    else
        QFrame::keyPressEvent(event);
}

void RunPanel::showQuestion(const QList<PermissionRequest> &questions)
{
    constexpr qsizetype longestTitle = 60;
    PermissionRequest question = questions.value(0);
    // Some agents give a command only as the title, and all of it must be seen.
    if (question.detail.isEmpty() && (question.title.size() > longestTitle || question.title.contains(u'\n')))
        question.detail = question.title;
    if (std::exchange(m_questionId, question.id) == question.id)
        return;
    if (m_answers) {
        if (m_answers->isAncestorOf(focusWidget()))
            setFocus();
        m_answers->hide();
        std::exchange(m_answers, nullptr)->deleteLater();
    }
    if (questions.isEmpty()) {
        m_question->hide();
        return;
    }
    m_answers = new QWidget;
    QVBoxLayout *layout = column(m_answers, {0, 0, 0, 4}, 6);
    if (!question.detail.isEmpty()) {
        auto *detail = new SeedView;
        detail->setAccessibleName(tr("What the agent would do"));
        if (question.isEdit)
            detail->showEdit(question.detail);
        else
            detail->showSeed(question.detail, {});
        detail->setFixedHeight(std::clamp<qsizetype>(question.detail.count(u'\n') + 1 + question.detail.size() / 45, 1,
                                                     question.isEdit ? 12 : 5)
                                   * detail->fontMetrics().lineSpacing()
                               + 28);
        layout->addWidget(detail);
    }
    QHBoxLayout *buttons = row(nullptr, {}, 6);
    layout->addLayout(buttons);
    for (const PermissionRequest::Option &option : question.options) {
        // Our own words, since the agent's could say anything.
        const QString text = option.allows ? (option.isForGood ? tr("A&lways allow") : tr("&Allow"))
                                           : (option.isForGood ? tr("&Never") : tr("Refu&se"));
        QPushButton *button = pushButton(text, option.id == question.once(true) ? "primary" : nullptr);
        button->setToolTip(toolTipText(option.name));
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [this, id = question.id, choice = option.id] { emit answered(id, choice); });
    }
    buttons->addStretch();
    m_answers->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_question->addDetail(m_answers);
    m_question->showMessage(Banner::Tone::Warning,
                            question.detail.contains(question.title.left(40))
                                ? tr("The agent asks for permission:")
                                : tr("The agent asks for permission: %1")
                                      .arg(fontMetrics().elidedText(question.title.simplified(), Qt::ElideRight, 480)));
}

void RunPanel::showPlan(const AgentReport &report)
{
    // Of a long plan, the steps around the one in hand. The tool tip has all.
    constexpr qsizetype mostShown = 5;
    const qsizetype done = std::ranges::count(report.plan, PlanStep::State::Completed, &PlanStep::state);
    const qsizetype first = std::clamp<qsizetype>(done - 1, 0, std::max<qsizetype>(0, report.plan.size() - mostShown));
    m_planTitle->setText(tr("Plan: %1 of %2 done").arg(done).arg(report.plan.size()));
    m_planSteps->setText(AgentReport{report.plan.mid(first, mostShown)}.planText());
    m_plan->setToolTip(report.plan.size() > mostShown ? toolTipText(report.planText()) : QString());
    m_plan->setVisible(!report.plan.isEmpty());
}

void RunPanel::showFollowUp()
{
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    const QString text = m_editor.text(followUpSlot());
    showTypedText(*m_followUp, text);
    m_send->setEnabled(m_takesFollowUp && !isBlank(text));
}

} // namespace proofdeck
