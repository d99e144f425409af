#pragma once

#include "models/domain/run.h"
#include "views/agent/threadrow.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/texteditor.h"
#include "views/widgets/widgets.h"

#include <QCheckBox>

namespace proofdeck {

/// One proposal, to keep, drop or reword while it waits, and afterwards with what became of it.
class ProposalCard : public QFrame
{
    Q_OBJECT

public:
    ProposalCard();

    void showProposal(const Proposal &proposal, bool isEditable);
    /// For a reply to a thread. Without a proposal, it is the card of a thread that got none.
    void showThread(const ThreadAnswer &answer);

signals:
    void amended(const QString &key, bool isKept, const QString &body);
    void linkActivated(const QUrl &url);
    void draftRequested();

private:
    void amend();
    void fitEditor();

    Proposal m_proposal;
    bool m_isRefreshing = false;
    QCheckBox *m_keep = new QCheckBox;
    QLabel *m_title = wrappingLabel();
    ChipRow *m_state = new ChipRow;
    QPushButton *m_link = pushButton({}, "link");
    ThreadRow *m_thread = new ThreadRow;
    QLabel *m_note = wrappingLabel({}, "muted");
    QPlainTextEdit *m_editor = new TextEditor;
};

} // namespace proofdeck
