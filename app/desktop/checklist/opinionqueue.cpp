#include "app/desktop/checklist/opinionqueue.h"

#include "models/domain/runkind.h"

namespace proofdeck {

OpinionQueue::OpinionQueue(ReviewDocument &document, QuestionController &questions)
    : m_document(document)
    , m_questions(questions)
{
    connect(&document.cards.questions(), &Questions::progressed, this, &OpinionQueue::followAnswer,
            Qt::QueuedConnection);
}

void OpinionQueue::ask(const QList<qint64> &threadIds)
{
    if (!m_document.snapshot->topic.pull) {
        emit refused(runkinds::question()->texts.wrongTopic.arg(m_document.id.label()));
        return;
    }
    const Questions::Entry *last = entryOf(m_asked);
    const bool isBusy = last && (last->isAnswering || m_document.editor.sending(last->question.slot()).isBusy);
    if (!isBusy)
        m_waiting.clear();
    for (const qint64 id : threadIds) {
        if (!m_waiting.contains(id) && (!isBusy || id != m_asked))
            m_waiting.append(id);
    }
    if (!isBusy)
        askNext();
}

const Questions::Entry *OpinionQueue::entryOf(qint64 threadId) const
{
    const QList<Questions::Entry> &entries = m_document.cards.questions().entries();
    const auto found =
        std::ranges::find(entries, threadId, [](const Questions::Entry &entry) { return entry.question.threadId; });
    return threadId == 0 || found == entries.end() ? nullptr : &*found;
}

qsizetype OpinionQueue::answersOn(qint64 threadId) const
{
    const Questions::Entry *entry = entryOf(threadId);
    const auto isAnswered = [](const Exchange &exchange) { return !exchange.answer.isEmpty(); };
    return entry ? std::ranges::count_if(entry->exchanges, isAnswered) : 0;
}

void OpinionQueue::askNext()
{
    m_waiting.removeIf([this](qint64 id) { return !findThread(m_document.snapshot->threads, id); });
    m_asked = m_waiting.isEmpty() ? 0 : m_waiting.takeFirst();
    m_answersBefore = answersOn(m_asked);
    if (const auto id =
            m_asked == 0 ? std::nullopt : m_questions.questionOn(*findThread(m_document.snapshot->threads, m_asked)))
        m_questions.askWith(*id,
                            tr("Was this comment addressed in the code as it is now? Begin with yes, partly or no."));
}

void OpinionQueue::followAnswer()
{
    if (const Questions::Entry *entry = entryOf(m_asked);
        entry && !entry->isAnswering && answersOn(m_asked) > m_answersBefore)
        askNext();
}

} // namespace proofdeck
