#pragma once

#include "models/items/checklistmodel.h"
#include "views/discussion/questioncard.h"
#include "views/discussion/threadcard.h"
#include "views/review/changeview.h"
#include "views/widgets/chiprow.h"

#include <QCheckBox>

namespace proofdeck {

/// One thread on the checklist: what became of its code, what was said, and the agent's opinion.
class ChecklistCard : public Card
{
    Q_OBJECT

public:
    ChecklistCard(CardContext &context, const ChecklistModel &model, qint64 threadId);

    void compose() override;
    void refresh() override;

signals:
    void doneToggled();
    void raiseRequested();
    void opinionRequested();

private:
    void showOpinion();

    const ChecklistModel &m_model;
    qint64 m_threadId;
    QCheckBox *m_done = new QCheckBox(tr("Done"));
    QPushButton *m_place = pushButton({}, "link");
    ChipRow *m_chips = new ChipRow;
    QLabel *m_gist = new ElidedLabel(Qt::ElideRight, "muted");
    QWidget *m_body = new QWidget;
    ChangeView *m_change = new ChangeView;
    ChangeView *m_elsewhere = new ChangeView;
    ThreadCard *m_thread;
    QVBoxLayout *m_opinionColumn = column(nullptr, {12, 0, 12, 8});
    QuestionCard *m_opinion = nullptr;
    qint64 m_opinionId = 0;
};

} // namespace proofdeck
