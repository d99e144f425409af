#pragma once

#include "app/desktop/ask/questioncontroller.h"
#include "app/desktop/review/reviewdocument.h"

namespace proofdeck {

/// Asks the agent in private whether threads were addressed, one after another. It stops at the first that gets no
/// answer.
class OpinionQueue : public QObject
{
    Q_OBJECT

public:
    OpinionQueue(ReviewDocument &document, QuestionController &questions);

    void ask(const QList<qint64> &threadIds);
    [[nodiscard]] bool hasOpinion(qint64 threadId) const { return answersOn(threadId) > 0; }

signals:
    void refused(const QString &reason);

private:
    [[nodiscard]] const Questions::Entry *entryOf(qint64 threadId) const;
    [[nodiscard]] qsizetype answersOn(qint64 threadId) const;
    void askNext();
    void followAnswer();

    ReviewDocument &m_document;
    QuestionController &m_questions;
    QList<qint64> m_waiting;
    /// The thread that was asked about last, and how many answers it had then.
    qint64 m_asked = 0;
    qsizetype m_answersBefore = 0;
};

} // namespace proofdeck
