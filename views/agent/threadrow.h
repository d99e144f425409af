#pragma once

#include "models/rules/threadanswers.h"
#include "views/review/changeview.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

/// What a thread asks for and what the agent changed there, to be read above the agent's answer.
class ThreadRow : public QWidget
{
    Q_OBJECT

public:
    ThreadRow();

    void showAnswer(const ThreadAnswer &answer);

private:
    QLabel *m_comment = wrappingLabel({}, "muted");
    ChangeView *m_change = new ChangeView;
    QLabel *m_doubt = wrappingLabel({}, "caution");
};

} // namespace proofdeck
