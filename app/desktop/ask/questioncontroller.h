#pragma once

#include "app/automation/run/asking.h"
#include "app/desktop/review/reviewpage.h"
#include "app/desktop/workspace.h"
#include "app/system/latesttask.h"

#include <QTimer>

namespace proofdeck {

/// Keeps a page's private questions, runs the agent on them, and gives their cards what it says.
class QuestionController : public QObject
{
    Q_OBJECT

public:
    QuestionController(ReviewPage &page, Workspace &workspace);
    /// Stops the answers that are under way.
    ~QuestionController() override;

    [[nodiscard]] bool isAnswering() const;
    [[nodiscard]] bool isLoading() const { return m_placing.isRunning(); }

    /// Reads them from the store again, and finds their lines in the snapshot. `withRuns` also reads those runs again
    /// that have ended, which only another program can have changed.
    void reload(bool withRuns);
    /// The question on exactly these lines and that draft comment, made now if there is none. Its composer is open.
    std::optional<qint64> questionOn(const LineAnchor &anchor, const Placement &placement,
                                     const QString &draftComment = {});
    /// The question for an opinion on that thread, made now if there is none.
    std::optional<qint64> questionOn(const Thread &thread);
    /// Asks what its composer holds.
    void ask(qint64 id);
    /// Asks `words`, after whatever its composer holds.
    void askWith(qint64 id, const QString &words);

private:
    void connectCards();
    std::optional<qint64> addQuestion(Question question, const Placement &placement);
    void place(const QList<Question> &questions);
    void show();
    void watch(qint64 id, const LiveRunPtr &live);
    void withSubject(qint64 id, const std::function<void(const QuestionSubject &)> &done);
    void previewSeed(qint64 id);
    void start(const RunPlan &plan);
    void followUp(qint64 id, const QString &acceptedHead = {});
    void awaitTurn(qint64 id, const QString &words, Task<> turn);
    void refuse(qint64 id, const Error &error, const std::function<void()> &withConsent = {});
    void remove(qint64 id);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    Workspace &m_workspace;
    Questions &m_cards;
    QList<Question> m_questions;
    /// These two by the question's id.
    QHash<qint64, Placement> m_placements;
    QHash<qint64, LiveRunPtr> m_runs;
    LatestTask m_placing;
    /// An agent can say thousands of things a second.
    QTimer m_showDelay;
};

} // namespace proofdeck
