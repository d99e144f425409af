#pragma once

#include "app/desktop/review/draftingpart.h"
#include "views/review/submitdialog.h"

#include <QPointer>

namespace proofdeck {

/// For a checkout or a patch file: submits a review as a round, and hands that on as Markdown.
class RoundPart : public PagePart
{
    Q_OBJECT

public:
    RoundPart(ReviewPage &page, ScopeController &scope);
    ~RoundPart() override;

    /// A program waits for the next round for as long as `connection` lives. Closing the page destroys it.
    void addWaiter(QObject *connection);
    /// For a page that takes this one's place.
    [[nodiscard]] QList<QObject *> takeWaiters();
    /// Calls `then` once the latest round is all that the reviewer has to say, which may take submitting one first.
    void withCurrentRound(const std::function<void()> &then);
    /// One more way to hand a round on, beside copying it.
    void addHandOff(QAction *action, const QString &buttonText);

    PageCommands commands() const override { return {.review = m_commands}; }
    void storeChanged() override;
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;

private:
    [[nodiscard]] const QList<Round> &rounds() const { return m_document.snapshot->local->rounds; }
    /// `then` is called once the round is stored and loaded.
    void openDialog(const std::function<void()> &then = {});
    void showBar();
    void showDraftCount();
    void showReadiness();
    void submit();
    void finish(const Result<Round> &round);
    void copyRound();
    void commentAgain(qint64 threadId);
    void copyPlace(const SelectedLines &lines, bool opensBrowser);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    ScopeController &m_scope;
    QList<QAction *> m_commands;
    QPushButton *m_reviewButton;
    Banner *m_bar = new Banner(true);
    /// Until the next round.
    bool m_isBarDismissed = false;
    QList<QWidget *> m_handOffButtons;
    QList<QPointer<QObject>> m_waiters;
    QPointer<SubmitDialog> m_dialog;
    /// What the reviewer could read before the dialog covered it.
    Revision m_openedOn;
    std::function<void()> m_afterRound;
};

} // namespace proofdeck
