#include "views/agent/threadrow.h"

namespace proofdeck {

ThreadRow::ThreadRow()
{
    QVBoxLayout *layout = column(this, {0, 0, 0, 2}, 6);
    layout->addWidget(m_comment);
    layout->addWidget(m_change);
    layout->addWidget(m_doubt);
}

void ThreadRow::showAnswer(const ThreadAnswer &answer)
{
    m_comment->setText(answer.thread.author + ": "_L1 + answer.thread.comment);
    m_change->showLines(tr("What the agent changed here"), answer.change);
    m_doubt->setText(answer.doubt());
    m_doubt->setVisible(!m_doubt->text().isEmpty());
}

} // namespace proofdeck
