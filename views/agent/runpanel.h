#pragma once

#include "models/domain/agentspec.h"
#include "models/domain/run.h"
#include "views/agent/refusalbanner.h"
#include "views/agent/transcriptview.h"
#include "views/discussion/drafteditor.h"
#include "views/widgets/banner.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/texteditor.h"

#include <QComboBox>

namespace proofdeck {

[[nodiscard]] Chip runStateChip(Run::State state);

/// One run beside the diff: what the agent does and asks, and a place to write to it. That text lives in the draft.
class RunPanel : public QFrame
{
    Q_OBJECT

public:
    explicit RunPanel(DraftEditor &editor, MarkdownResources &markdown);

    /// For what goes wrong outside the run.
    [[nodiscard]] Banner &banner() const { return *m_banner; }
    [[nodiscard]] RefusalBanner &refusals() const { return *m_refusals; }
    [[nodiscard]] TextSlot followUpSlot() const { return {TextSlot::Kind::FollowUp, m_runId}; }

    /// The topic's runs, to choose from.
    void showRuns(const QList<Run> &runs);
    void setResultInFront(bool isInFront);
    /// `isOurs` if this program works on it. `isPreparing` while a follow-up is on its way.
    void showRun(const Run &run, const QList<PermissionRequest> &questions, bool isOurs, bool isPreparing);

signals:
    void runChosen(qint64 id);
    void answered(int question, const QString &option);
    void cancelRequested();
    void retryRequested();
    void resultRequested();
    void followUpRequested();
    void closeRequested();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void showQuestion(const QList<PermissionRequest> &questions);
    void showPlan(const AgentReport &report);
    void showFollowUp();

    DraftEditor &m_editor;
    qint64 m_runId = 0;
    int m_questionId = 0;
    bool m_hasResult = false;
    bool m_isResultInFront = false;
    bool m_takesFollowUp = false;
    bool m_isRefreshing = false;

    QLabel *m_title = headingLabel({});
    QComboBox *m_runs = new QComboBox;
    ChipRow *m_facts = new ChipRow;
    QFrame *m_plan = new QFrame;
    QLabel *m_planTitle = plainLabel({}, "muted");
    QLabel *m_planSteps = wrappingLabel();
    TranscriptView *m_transcript;
    RefusalBanner *m_refusals = new RefusalBanner;
    Banner *m_problem = new Banner;
    Banner *m_banner = new Banner(true);
    Banner *m_question = new Banner;
    QWidget *m_answers = nullptr;
    QPlainTextEdit *m_followUp = new TextEditor;
    QPushButton *m_cancel;
    QPushButton *m_result;
    QPushButton *m_send;
};

} // namespace proofdeck
