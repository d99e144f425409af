#include "views/agent/agentpanel.h"

#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/question.h"
#include "views/widgets/texteditor.h"

#include <QClipboard>
#include <QDialog>
#include <QGuiApplication>
#include <QScopedValueRollback>
#include <QTextBlock>

namespace proofdeck {

namespace {

QString shortenedText(const QList<Seed::Part> &parts)
{
    if (parts.size() > 1)
        return AgentPanel::tr("%n parts shortened", nullptr, int(parts.size()));
    if (parts.contains(Seed::Part::Comment))
        return AgentPanel::tr("Comment shortened");
    if (parts.contains(Seed::Part::Code))
        return AgentPanel::tr("Code shortened");
    if (parts.contains(Seed::Part::Conversation))
        return AgentPanel::tr("Conversation shortened");
    return AgentPanel::tr("Diff shortened");
}

} // namespace

AgentPanel::AgentPanel(CardContext &context)
    : m_context(context)
    , m_edit(addKeyAction(this, tr("Edit"), {Qt::CTRL | Qt::Key_E}))
    , m_reset(pushButton(tr("Undo edits"), "link"))
    , m_enlarge(pushButton(tr("Enlarge"), "link"))
    , m_copy(pushButton(tr("Copy"), "link"))
    , m_askBot(pushButton(tr("Ask the repository's bot…")))
    , m_send(pushButton({}, "primary"))
{
    setLook(this, "sidebar");
    setFocusProxy(m_instruction);
    m_editor->setFont(codeFont());
    m_editor->setAccessibleName(tr("Edited seed"));
    m_editor->setTabChangesFocus(true);
    m_texts->addWidget(m_view);
    m_texts->addWidget(m_editor);
    m_instruction->setAccessibleName(tr("Instruction"));
    m_instruction->setTabChangesFocus(true);
    m_instruction->setFixedHeight(2 * fontMetrics().lineSpacing() + 24);
    m_tools->setFont(textFont(0.9));
    m_reach->setFont(textFont(0.9));
    m_edit->setCheckable(true);
    m_edit->setIcon(icon(u"pencil"_s));

    QToolButton *close = iconButton(u"cross"_s, tr("Close the agent panel"));
    QHBoxLayout *top = row(nullptr);
    top->addWidget(m_title, 1);
    top->addWidget(close);
    QVBoxLayout *layout = column(this, {14, 12, 14, 12}, 8);
    layout->addLayout(top);
    layout->addWidget(m_subject);
    layout->addWidget(m_why);
    layout->addWidget(m_banner);
    layout->addLayout(m_seedButtons);
    for (QWidget *widget :
         std::initializer_list<QWidget *>{m_cuts, m_texts, m_tools, m_reach, m_refusal, m_instruction, m_models})
        layout->addWidget(widget, widget == m_texts ? 1 : 0);
    layout->addLayout(makeButtons());

    connect(close, &QToolButton::clicked, this, &AgentPanel::closeRequested);
    connect(m_instruction, &QPlainTextEdit::textChanged, this, [this] {
        if (m_isRefreshing)
            return;
        m_context.editor().setText(slotFor(TextSlot::Kind::Instruction), typedText(*m_instruction));
        emit requestChanged();
    });
    connect(m_editor, &QPlainTextEdit::textChanged, this, [this] {
        if (m_isRefreshing)
            return;
        // The store tells the person's own words from the seed by the first text that it gets.
        if (!isEdited())
            m_context.editor().setText(slotFor(TextSlot::Kind::Seed), m_seed.text);
        m_context.editor().setText(slotFor(TextSlot::Kind::Seed), typedText(*m_editor));
        refresh();
    });
    connect(m_edit, &QAction::toggled, this, [this] {
        const int block = m_view->cursorForPosition({}).blockNumber();
        refresh();
        if (m_edit->isChecked()) {
            m_editor->setTextCursor(QTextCursor(m_editor->document()->findBlockByNumber(block)));
            m_editor->centerCursor();
        }
        m_texts->currentWidget()->setFocus();
    });
    connect(&context, &CardContext::changed, this, &AgentPanel::refresh);
}

QString AgentPanel::text() const
{
    return isEdited() ? m_context.editor().text(slotFor(TextSlot::Kind::Seed)) : m_seed.text;
}

void AgentPanel::showPrograms(const QStringList &names, const QString &usual)
{
    const QString chosen =
        std::exchange(m_usualProgram, usual) == usual && names.contains(program()) ? program() : usual;
    m_programs->clear();
    m_programs->addItems(names);
    m_programs->setCurrentText(chosen);
    m_programs->setVisible(names.size() > 1);
    refresh();
}

void AgentPanel::showProgram(const std::optional<AgentSpec> &program, const QString &reach, const QStringList &models,
                             const QString &refusal)
{
    const AgentSpec spec = program.value_or(AgentSpec());
    m_reach->setText(reach);
    m_reach->setVisible(program.has_value());
    setLook(m_reach, spec.sandbox.isOff ? "error" : "muted");
    if (refusal.isEmpty())
        m_refusal->hide();
    else
        m_refusal->showMessage(Banner::Tone::Warning, refusal);

    const QString chosen = std::exchange(m_shownProgram, spec.name) == spec.name ? model() : QString();
    m_models->clear();
    m_models->addItem(spec.model.isEmpty() ? tr("Its default model") : spec.model);
    for (const QString &name : models) {
        if (name != spec.model)
            m_models->addItem(name, name);
    }
    m_models->setCurrentIndex(std::max(0, m_models->findData(chosen)));
    m_models->setVisible(models.size() > 1);
    refresh();
}

void AgentPanel::setSending(bool isSending)
{
    m_isSending = isSending;
    if (isSending)
        setFocus();
    refresh();
}

void AgentPanel::setTask(const AgentTask &task)
{
    m_task = task;
    m_edit->setChecked(false);
    m_editButton->setVisible(!isQuestion());
    m_askBot->setVisible(!task.kind->isPrivate());
    m_instruction->setPlaceholderText(isQuestion() ? tr("Your question")
                                                   : tr("Add an instruction for the agent (optional)"));
    m_title->setText(task.kind->texts.heading);
    const DiscussionState::Content &content = m_context.discussion().content();
    const auto comment =
        task.kind->isAboutComment() ? findComment(content.topic, content.discussion, task.commentId) : std::nullopt;
    m_subject->setText(comment ? comment->author.login + ": "_L1 + comment->body.left(300).simplified() : QString());
    m_subject->setVisible(comment.has_value());
    m_banner->hide();
    showSeed({});
}

void AgentPanel::showSeed(const Seed &seed)
{
    m_seed = seed;
    refresh();
}

void AgentPanel::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        emit closeRequested();
    else
        QFrame::keyPressEvent(event);
}

QLayout *AgentPanel::makeButtons()
{
    m_editButton = actionButton(m_edit, "segment");
    m_editButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_programs->setAccessibleName(tr("Agent to run"));
    m_seedButtons->addWidget(m_facts, 1);
    m_seedButtons->addWidget(m_reset);
    m_seedButtons->addWidget(m_editButton);
    m_seedButtons->addWidget(m_enlarge);
    m_seedButtons->addWidget(m_copy);
    m_models->setAccessibleName(tr("Model"));
    m_models->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_models->hide();
    QHBoxLayout *buttons = row(nullptr, {}, 6);
    buttons->addWidget(m_askBot);
    buttons->addStretch();
    buttons->addWidget(m_programs);
    buttons->addWidget(m_send);

    m_send->setToolTip(addKeyAction(this, tr("Run the agent on this machine"),
                                    {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}, [this] { m_send->click(); })
                           ->toolTip());
    connect(m_send, &QPushButton::clicked, this, &AgentPanel::sendRequested);
    connect(m_programs, &QComboBox::activated, this, &AgentPanel::requestChanged);
    m_copy->setToolTip(addKeyAction(this, tr("Copy the seed"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C}, [this] {
                           m_copy->click();
                       })->toolTip());
    m_askBot->setToolTip(
        addKeyAction(this, tr("Ask the repository's bot on the server instead"), {Qt::ALT | Qt::Key_B}, [this] {
            m_askBot->click();
        })->toolTip());
    m_enlarge->setToolTip(
        addKeyAction(this, tr("Read the seed in a large window"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, [this] {
            m_enlarge->click();
        })->toolTip());
    connect(m_enlarge, &QPushButton::clicked, this, &AgentPanel::enlarge);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(text());
        m_copy->setText(tr("Copied"));
    });
    connect(m_askBot, &QPushButton::clicked, this, &AgentPanel::botRequested);
    connect(m_reset, &QPushButton::clicked, this, [this] {
        confirm(this, tr("Undo your edits to the seed?"), tr("The seed goes back to the one that Proofdeck makes."),
                tr("&Undo Edits"), [this] { m_context.editor().closeText(slotFor(TextSlot::Kind::Seed)); });
    });
    return buttons;
}

void AgentPanel::enlarge()
{
    auto *dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(m_title->text());
    auto *view = new SeedView;
    view->showSeed(text(), m_seed.cuts);
    QPushButton *close = pushButton(tr("Close"));
    connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    addKeyAction(dialog, close->text(), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, [dialog] { dialog->reject(); });
    QVBoxLayout *layout = column(dialog, {12, 12, 12, 12}, 8);
    layout->addWidget(view);
    layout->addWidget(close, 0, Qt::AlignRight);
    dialog->resize(std::min(1100, window()->width() - 40), window()->height() - 40);
    dialog->open();
}

void AgentPanel::refresh()
{
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    const QString seed = text();
    const bool isReady = !m_seed.text.isEmpty();
    showTypedText(*m_instruction, instruction());
    if (m_edit->isChecked()) {
        showTypedText(*m_editor, seed);
        m_editor->setExtraSelections(textMarks(*m_editor, hiddenParts(typedText(*m_editor)), Theme::current().danger,
                                               Theme::current().dangerSoft));
    }
    m_texts->setCurrentWidget(m_edit->isChecked() ? m_editor : m_view);
    const int hidden = m_view->showSeed(seed, m_seed.cuts);

    QList<Chip> facts{
        {tr("%1 characters").arg(QLocale().toString(seed.toUcs4().size())), {}, &Theme::text, &Theme::hover}};
    if (isEdited())
        facts.append({tr("Edited"), u"pencil"_s, &Theme::link, &Theme::accentSoft});
    if (!m_seed.cuts.isEmpty())
        facts.append({shortenedText(m_seed.shortened), {}, &Theme::warning, &Theme::warningSoft});
    if (hidden > 0)
        facts.append({tr("%n hidden parts", nullptr, hidden), u"eye"_s, &Theme::danger, &Theme::dangerSoft,
                      tr("Invisible characters and HTML comments, marked in red. The agent reads them.")});
    m_facts->setChips(isReady ? facts : QList<Chip>());
    m_why->setText(
        isReady
            ? tr("Reason for this run: %1\nBelow is the seed: the exact prompt that the agent gets.").arg(m_seed.why)
            : m_banner->isHidden() ? tr("Preparing the agent's prompt…")
                                   : QString());
    m_cuts->setText(isEdited() ? tr("You edited this seed, so it no longer follows the conversation or your "
                                    "instruction. Undo the edits for a fresh one.")
                               : m_seed.cuts.join(u'\n'));
    m_cuts->setVisible(!m_cuts->text().isEmpty());

    QStringList tools;
    for (const Tool &tool : std::as_const(m_seed.tools))
        tools.append(tool.name);
    m_tools->setText(
        isReady ? tr("Tools that Proofdeck gives the agent: %1").arg(tools.isEmpty() ? tr("none") : tools.join(", "_L1))
                : QString());
    m_reset->setVisible(isEdited());
    m_copy->setText(tr("Copy"));
    m_copy->setEnabled(isReady);
    m_enlarge->setEnabled(isReady);
    m_edit->setEnabled(isReady && !isQuestion());
    m_askBot->setEnabled(isReady && !m_task.kind->isPrivate());
    m_send->setEnabled(isReady && !m_isSending && m_refusal->isHidden()
                       && !isBlank(isQuestion() ? instruction() : seed));
    m_send->setText(m_isSending                    ? tr("Checking…")
                        : m_programs->count() == 1 ? tr("Run “%1”").arg(withoutMnemonic(program()))
                                                   : tr("Run"));
}

} // namespace proofdeck
