#pragma once

#include "views/agent/proposalcard.h"
#include "views/diff/filespane.h"
#include "views/widgets/banner.h"

namespace proofdeck {

/// All that a run would publish, on one screen: its words and other proposals above, its changes as a diff below.
class ApprovalPane : public QWidget
{
    Q_OBJECT

public:
    ApprovalPane();

    /// `changes` shows the rows of a run's patch. To be called once, before the first run that has one is shown.
    void setChangesPane(FilesPane *changes);

    /// `poster` says under whose account it goes out. `changes` is its `shownPatch`.
    void showRun(const Run &run, const Diff &changes, const QString &poster);

signals:
    void amended(const QString &key, bool isKept, const QString &body);
    void publishRequested();
    void discardRequested();
    void draftRequested();
    void checklistRequested();
    void linkActivated(const QUrl &url);

private:
    class Cards;

    void showCards(const Run &run, const QList<ThreadAnswer> &answers);
    void showNotice(const Run &run);

    qint64 m_runId = 0;
    bool m_isOfCheckout = false;
    QWidget *m_changesBox;
    Cards *m_scroller;
    QVBoxLayout *m_cardLayout;
    QHash<QString, ProposalCard *> m_cards;
    Banner *m_notice = new Banner;
    QFrame *m_footer = new QFrame;
    QLabel *m_poster = wrappingLabel({}, "muted");
    QPushButton *m_discard;
    QPushButton *m_publish;
};

} // namespace proofdeck
