#pragma once

#include "app/desktop/review/draftcontroller.h"
#include "app/desktop/review/reviewloader.h"
#include "app/desktop/topic/outboxsender.h"
#include "app/review/send/deliverymatch.h"
#include "views/review/submitdialog.h"

namespace proofdeck {

/// Runs the submit dialog: checks the draft against the forge when it opens, and sends what it shows.
class SubmitController : public QObject
{
    Q_OBJECT

public:
    SubmitController(ReviewDocument &document, ReviewLoader &loader, DraftController &drafts, OutboxSender &outbox,
                     QWidget &page);

    /// The document must have a snapshot.
    void open();
    /// A review was submitted without a connection, and goes when that is back.
    [[nodiscard]] bool isWaiting() const { return m_isWaiting; }
    void stopWaiting();

signals:
    void submitted(proofdeck::Verdict verdict, const proofdeck::Receipt &receipt);
    /// For a failure after the dialog was closed.
    void failed(const proofdeck::Error &error);
    void signInRequested();
    void waitingChanged();
    /// The connection is back, and the review that waited for it needs another look.
    void heldBack(const QString &reason);

private:
    void check();
    /// `account` tells what happened, in place of the usual sentence.
    void showPush(const QString &account = {});
    void finishCheck(const Result<OpenReview> &opened);
    void showReadiness();
    [[nodiscard]] Result<OutgoingReview> preview() const;
    void send();
    void deliver(const ReviewPlan &plan);
    void waitForConnection(const ReviewPlan &plan);
    void resume(const OpenReview &opened);
    void followOutbox();
    void noteOutbox();
    void finish(const ReviewPlan &plan, const Result<Receipt> &receipt);
    void showError(const Error &error);

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    DraftController &m_drafts;
    OutboxSender &m_outbox;
    QWidget &m_page;
    QPointer<SubmitDialog> m_dialog;
    bool m_isChecking = false;
    /// Asked to be sent during the check. It goes only if the check turns up nothing and the plan is still this one.
    std::optional<ReviewPlan> m_waitingPlan;
    /// The last check could not reach the server.
    bool m_isOffline = false;
    /// What the reviewer knows to be reviewing.
    Revision m_seen;
    /// What they could read before the dialog covered it.
    Revision m_openedOn;
    bool m_isWaiting = false;
    /// Why the last attempt has to be looked at again. The dialog says it once its check has ended.
    QString m_refusal;
};

} // namespace proofdeck
