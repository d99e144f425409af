#pragma once

#include "models/rules/seed.h"
#include "views/agent/seedview.h"
#include "views/discussion/cardcontext.h"
#include "views/widgets/banner.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/texteditor.h"

#include <QComboBox>
#include <QStackedWidget>

namespace proofdeck {

/// The exact prompt for one task, beside the diff. An instruction and an edited seed live in the draft, like any text.
class AgentPanel : public QFrame
{
    Q_OBJECT

public:
    explicit AgentPanel(CardContext &context);

    [[nodiscard]] Banner &banner() const { return *m_banner; }
    /// The seed with the person's edits.
    [[nodiscard]] QString text() const;
    [[nodiscard]] QString instruction() const { return m_context.editor().text(slotFor(TextSlot::Kind::Instruction)); }

    /// The name of the program that Send would run. Empty for the default one.
    [[nodiscard]] QString program() const { return m_programs->currentText(); }

    /// Empty for the one of its settings.
    [[nodiscard]] QString model() const { return m_models->currentData().toString(); }

    /// What the chosen program can reach, and its `models`. With a `refusal`, it cannot be sent.
    void showProgram(const std::optional<AgentSpec> &program, const QString &reach, const QStringList &models,
                     const QString &refusal);
    /// Keeps the choice if it is still offered.
    void showPrograms(const QStringList &names, const QString &usual);
    void setSending(bool isSending);
    void setTask(const AgentTask &task);
    /// An empty seed stands for one that is not there yet, or cannot be made.
    void showSeed(const Seed &seed);

signals:
    /// The instruction or the program.
    void requestChanged();
    void sendRequested();
    void botRequested();
    void closeRequested();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    [[nodiscard]] TextSlot slotFor(TextSlot::Kind kind) const { return agentSlot(m_task, kind); }
    /// Its instruction is the question itself, and its seed cannot be edited.
    [[nodiscard]] bool isQuestion() const { return m_task.kind->subject == RunKind::Subject::Question; }
    [[nodiscard]] bool isEdited() const
    {
        return !isQuestion() && m_context.editor().isOpen(slotFor(TextSlot::Kind::Seed));
    }
    [[nodiscard]] QLayout *makeButtons();
    void enlarge();
    void refresh();

    CardContext &m_context;
    AgentTask m_task;
    Seed m_seed;
    QString m_usualProgram;
    QString m_shownProgram;
    bool m_isSending = false;
    bool m_isRefreshing = false;

    QLabel *m_title = headingLabel({});
    QLabel *m_subject = new ElidedLabel;
    QLabel *m_why = wrappingLabel({}, "muted");
    Banner *m_banner = new Banner;
    QHBoxLayout *m_seedButtons = row(nullptr, {}, 2);
    ChipRow *m_facts = new ChipRow;
    QLabel *m_cuts = wrappingLabel({}, "muted");
    SeedView *m_view = new SeedView;
    QPlainTextEdit *m_editor = new TextEditor;
    QStackedWidget *m_texts = new QStackedWidget;
    QPlainTextEdit *m_instruction = new TextEditor;
    QLabel *m_tools = wrappingLabel({}, "muted");
    QLabel *m_reach = wrappingLabel({}, "muted");
    Banner *m_refusal = new Banner;
    QComboBox *m_models = new QComboBox;
    QAction *m_edit;
    QToolButton *m_editButton = nullptr;
    QPushButton *m_reset;
    QPushButton *m_enlarge;
    QPushButton *m_copy;
    QPushButton *m_askBot;
    QComboBox *m_programs = new QComboBox;
    QPushButton *m_send;
};

} // namespace proofdeck
