#include "app/desktop/topic/submitcontroller.h"

#include "app/review/account/ownership.h"
#include "app/review/load/seenversions.h"
#include "app/review/send/compose.h"
#include "app/review/send/submit.h"
#include "app/review/settingsfile.h"

namespace proofdeck {

SubmitController::SubmitController(ReviewDocument &document, ReviewLoader &loader, DraftController &drafts,
                                   OutboxSender &outbox, QWidget &page)
    : m_document(document)
    , m_loader(loader)
    , m_drafts(drafts)
    , m_outbox(outbox)
    , m_page(page)
{
    connect(&document.actions, &DiscussionActions::submitRequested, this, [this] { send(); });
    connect(&loader, &ReviewLoader::loaded, this, &SubmitController::resume);
    followOutbox();
}

void SubmitController::open()
{
    if (m_dialog && m_dialog->isVisible())
        return;
    noteOutbox();
    const bool wasWaiting = m_isWaiting;
    stopWaiting();
    m_dialog = new SubmitDialog(m_document.cards,
                                pathsOf(inOrder(m_document.wholeDiff().files(), m_document.rows.order())), &m_page);
    // Settings that cannot be read are reported where the rules are applied.
    if (loadSettings(m_document.services, m_document.topicRef().repo).value_or(Settings()).program())
        m_dialog->offerHandOver();
    connect(m_dialog, &SubmitDialog::planChanged, this, &SubmitController::showReadiness);
    connect(m_dialog, &QDialog::finished, this, [this] { m_dialog = nullptr; });
    m_seen = m_openedOn = m_document.revision;
    m_refusal = wasWaiting ? tr("Your review has left the outbox, and goes only if you submit it again.") : QString();
    m_dialog->open();
    check();
}

void SubmitController::stopWaiting()
{
    if (const auto cancelled = m_outbox.cancel(m_document.topicRef()); !cancelled)
        showError(cancelled.error());
}

void SubmitController::check()
{
    m_isChecking = true;
    m_waitingPlan.reset();
    showReadiness();
    m_loader.load(m_dialog, std::bind_front(&SubmitController::finishCheck, this));
}

void SubmitController::finishCheck(const Result<OpenReview> &opened)
{
    if (!m_dialog)
        return;
    m_isChecking = false;
    const auto waitingPlan = std::exchange(m_waitingPlan, std::nullopt);
    showReadiness();
    Banner &banner = m_dialog->banner();
    const QString refusal = std::exchange(m_refusal, {});
    m_isOffline = !opened && opened.error().kind == Error::Kind::Unreachable;
    if (!refusal.isEmpty() && (opened || m_isOffline))
        m_document.revision == m_seen ? banner.showMessage(Banner::Tone::Warning, refusal) : showPush(refusal);
    else if (m_isOffline && waitingPlan != m_dialog->plan())
        banner.showMessage(
            Banner::Tone::Warning,
            tr("%1 If you submit, the review waits for the connection, and goes only if nobody has pushed.")
                .arg(opened.error().message));
    else if (!opened)
        m_isOffline ? send() : showError(opened.error());
    else if (opened->snapshot->viewer.login.isEmpty())
        showError({Error::Kind::SignInNeeded,
                   tr("You are not signed in to %1.").arg(serverName(m_document.topicRef().repo.server)),
                   tr("Your draft is kept.")});
    else if (opened->recovered > 0)
        banner.showMessage(Banner::Tone::Success,
                           tr("What you sent last did arrive. Only what you changed since is still here."));
    else if (!opened->notices.isEmpty())
        banner.showMessage(Banner::Tone::Warning, opened->notices.join(u' '));
    else if (m_document.revision != m_seen)
        showPush();
    else if (!opened->snapshot->diff.isWhole())
        banner.showMessage(Banner::Tone::Warning,
                           tr("You have not seen the whole diff. %1").arg(opened->snapshot->warnings.first().message));
    else if (waitingPlan == m_dialog->plan())
        send();
}

void SubmitController::showPush(const QString &account)
{
    const bool isPush = std::exchange(m_seen, m_document.revision).head != m_document.revision.head;
    const QString cause = isPush
        ? tr("There was a push while you reviewed: the head is now %1.").arg(shortCommit(m_seen.head))
        : tr("The base changed while you reviewed.");
    const QString effect = m_document.editor.draft().writtenComments().isEmpty()
        ? QString()
        : tr("Your comments have followed their lines.");
    const QString text = QStringList{account.isEmpty() ? cause : account, effect}.join(u' ').trimmed();
    m_dialog->banner().showMessage(Banner::Tone::Warning, text, tr("Look at it"), [this] { m_dialog->reject(); });
}

void SubmitController::showReadiness()
{
    if (!m_dialog)
        return;
    QMap<Verdict, QString> refusals;
    for (const Verdict verdict : allVerdicts)
        refusals.insert(verdict, verdictRefusal(verdict, m_document.snapshot->topic, m_document.snapshot->viewer));
    m_dialog->setOpenPoints(m_document.openPoints());
    m_dialog->setRefusals(refusals);

    const auto review = preview();
    m_dialog->showOutgoingSummary(review ? review->body : QString());
    if (m_document.editor.sending(summarySlot).isBusy)
        m_dialog->setStatus({}, false);
    else if (review && m_waitingPlan == m_dialog->plan())
        m_dialog->setStatus(tr("Checking for new commits, then sending…"), false);
    else if (review)
        m_dialog->setStatus(m_isChecking ? tr("Checking for new commits…") : QString(), true);
    else if (review.error().kind == Error::Kind::UnplacedComment)
        m_dialog->setStatus(tr("Decide about the comments that do not fit."), false);
    else if (review.error().kind == Error::Kind::PendingReview)
        m_dialog->setStatus(tr("Agree to publish your pending review, or discard it in the browser."), false);
    else
        m_dialog->setStatus(review.error().message, false);
}

Result<OutgoingReview> SubmitController::preview() const
{
    if (m_document.snapshot->viewer.login.isEmpty())
        return failure(Error::Kind::SignInNeeded, tr("Sign in to submit."));
    const ReviewPlan plan = m_dialog->plan();
    if (plan.verdict != Verdict::Approve)
        return previewReview(*m_document.snapshot, plan);

    const auto seen = requireSeen(m_document.services, *m_document.snapshot);
    if (!seen && seen.error().kind != Error::Kind::HeadMoved)
        return failure(seen);
    if (!seen || m_document.revision != m_openedOn)
        return failure(Error::Kind::HeadMoved, tr("Look at the changed files before you approve."));
    return previewReview(*m_document.snapshot, plan);
}

void SubmitController::send()
{
    if (!m_dialog || m_document.editor.sending(summarySlot).isBusy)
        return;
    if (!preview()) {
        showReadiness();
        return;
    }
    if (m_isChecking) {
        m_waitingPlan = m_dialog->plan();
        showReadiness();
        return;
    }
    // Something else may have loaded a push behind the dialog.
    if (m_document.revision != m_seen) {
        showPush();
        return;
    }
    m_dialog->banner().hide();
    if (m_isOffline)
        waitForConnection(m_dialog->plan());
    else
        deliver(m_dialog->plan());
}

void SubmitController::waitForConnection(const ReviewPlan &plan)
{
    if (const auto queued = m_outbox.queue(*m_document.snapshot, plan); !queued)
        showError(queued.error());
    else if (m_dialog)
        m_dialog->accept();
}

void SubmitController::resume(const OpenReview &opened)
{
    if (m_dialog && m_isOffline && !m_isChecking && !opened.snapshot->isCached) {
        m_dialog->banner().hide();
        finishCheck(opened);
    } else if (m_dialog && !m_isChecking && m_document.revision != m_seen) {
        showPush();
        showReadiness();
    }
    noteOutbox();
    if (m_isWaiting && !opened.snapshot->isCached)
        m_outbox.sendNow();
}

void SubmitController::followOutbox()
{
    const auto isOurs = [this](const TopicRef &ref) {
        const auto theirs = ownKey(m_document.services, ref);
        const auto ours = m_document.storeKey();
        return theirs && ours && *theirs == *ours;
    };
    connect(&m_outbox, &OutboxSender::changed, this, &SubmitController::noteOutbox);
    connect(&m_outbox, &OutboxSender::sent, this,
            [=, this](const TopicRef &ref, Verdict verdict, const Receipt &receipt) {
                if (!isOurs(ref))
                    return;
                m_drafts.reload();
                m_loader.load();
                emit submitted(verdict, receipt);
            });
    connect(&m_outbox, &OutboxSender::heldBack, this, [=, this](const TopicRef &ref, const QString &reason) {
        // After the load, whose own news would cover it.
        if (isOurs(ref))
            m_loader.load(this, [=, this](const Result<OpenReview> &) {
                emit heldBack(tr("Your review was not sent. %1").arg(reason));
            });
    });
}

void SubmitController::noteOutbox()
{
    const auto queued = OutboxStore(m_document.services.database, m_document.storeKey()).load();
    if (!queued) {
        emit failed(queued.error());
        return;
    }
    const bool isWaiting = *queued && (*queued)->isWaiting();
    if (std::exchange(m_isWaiting, isWaiting) != isWaiting)
        emit waitingChanged();
}

void SubmitController::deliver(const ReviewPlan &plan)
{
    m_document.editor.setSending(summarySlot, {.isBusy = true});
    whenDone(submitReview(m_document.services, m_document.snapshot, plan), this,
             std::bind_front(&SubmitController::finish, this, plan));
}

void SubmitController::finish(const ReviewPlan &plan, const Result<Receipt> &receipt)
{
    const bool handsOver = m_dialog && m_dialog->wantsHandOver();
    if (receipt && m_dialog)
        m_dialog->accept();
    m_drafts.reload();
    m_document.editor.setSending(summarySlot, {});
    if (receipt) {
        m_loader.load(this, [this, handsOver](const Result<OpenReview> &opened) {
            if (opened && handsOver)
                emit m_document.actions.taskRequested(runkinds::address());
        });
        emit submitted(plan.verdict, *receipt);
    } else if (receipt.error().kind == Error::Kind::Unreachable) {
        waitForConnection(plan);
        emit m_loader.failed(receipt.error());
    } else if (m_dialog && receipt.error().isStale()) {
        if (receipt.error().kind == Error::Kind::Withdrawn)
            m_refusal = receipt.error().message;
        check();
    } else {
        showError(receipt.error());
    }
}

void SubmitController::showError(const Error &error)
{
    if (!m_dialog)
        emit failed(error);
    else if (error.kind == Error::Kind::SignInNeeded)
        m_dialog->banner().showMessage(Banner::Tone::Danger, error.text(), tr("Sign in…"), [this] {
            m_dialog->reject();
            emit signInRequested();
        });
    else
        m_dialog->banner().showMessage(Banner::Tone::Danger, error.text());
}

} // namespace proofdeck
