#include "app/desktop/submitcontroller.h"

#include "app/review/compose.h"
#include "app/review/submit.h"

namespace proofdeck {

SubmitController::SubmitController(TopicDocument &document, TopicLoader &loader, DraftKeeper &drafts, QWidget &page)
    : m_document(document)
    , m_loader(loader)
    , m_drafts(drafts)
    , m_page(page)
{
    connect(&document.hub, &DiscussionHub::sendRequested, this, [this](TextSlot slot) {
        if (slot == summarySlot)
            send();
    });
}

void SubmitController::open()
{
    if (m_dialog && m_dialog->isVisible())
        return;
    m_dialog = new SubmitDialog(m_document.hub, &m_page);
    connect(m_dialog, &SubmitDialog::planChanged, this, &SubmitController::showReadiness);
    connect(&m_document.hub, &DiscussionHub::revealRequested, m_dialog, &QDialog::reject);
    connect(m_dialog, &QDialog::finished, this, [this] { m_dialog = nullptr; });
    m_dialog->open();
    check();
}

void SubmitController::check()
{
    m_isChecking = true;
    m_sendsAfterCheck = false;
    showReadiness();
    m_loader.load(m_dialog, [this, seen = m_document.revision, plan = m_dialog->plan()](const Result<> &loaded) {
        if (!m_dialog)
            return;
        m_isChecking = false;
        const bool headMoved = m_document.revision != seen;
        const bool sends = std::exchange(m_sendsAfterCheck, false);
        showReadiness();
        if (!loaded)
            showError(loaded.error());
        else if (headMoved)
            m_dialog->banner().showMessage(
                Banner::Tone::Warning,
                tr("There was a push while you reviewed: the head is now %1. Your comments have followed their lines, "
                   "and the diff behind this dialog is the new one.")
                    .arg(shortCommit(m_document.revision.head)));
        else if (sends && m_dialog->plan().comments == plan.comments)
            send();
    });
}

void SubmitController::showReadiness()
{
    if (!m_dialog)
        return;
    QMap<Verdict, QString> refusals;
    for (const Verdict verdict : allVerdicts)
        refusals.insert(verdict, verdictRefusal(verdict, m_document.snapshot->topic, m_document.snapshot->viewer));
    // The verdict that was asked for may just have become impossible, and no other may go in its place.
    if (!refusals.value(m_document.hub.draft().verdict).isEmpty())
        m_sendsAfterCheck = false;
    m_dialog->setRefusals(refusals);

    if (m_document.hub.sending(summarySlot).isBusy)
        m_dialog->setStatus({}, false);
    else if (const QString reason = obstacle(); !reason.isEmpty())
        m_dialog->setStatus(reason, false);
    else
        m_dialog->setStatus(m_isChecking ? tr("Checking for new commits…") : QString(), true);
}

QString SubmitController::obstacle() const
{
    const PullSnapshot &snapshot = *m_document.snapshot;
    const ReviewPlan plan = m_dialog->plan();
    const auto forge = makeForge(m_document.services.network, m_document.ref.repo.server, {});
    const auto sendable = forge ? previewReview(**forge, snapshot, plan) : failure(forge);
    if (sendable)
        return {};
    if (sendable.error().kind == Error::Kind::Misfit)
        return tr("Decide about the comments that do not fit.");
    if (sendable.error().kind == Error::Kind::PendingReview)
        return tr("Agree to publish your pending review, or discard it in the browser.");
    return sendable.error().message;
}

void SubmitController::send()
{
    if (!m_dialog || m_document.hub.sending(summarySlot).isBusy || !obstacle().isEmpty())
        return;
    if (m_isChecking) {
        m_sendsAfterCheck = true;
        return;
    }
    const ReviewPlan plan = m_dialog->plan();
    m_dialog->banner().hide();
    m_document.hub.setSending(summarySlot, {.isBusy = true});
    whenDone(submitReview(m_document.services, m_document.snapshot, plan), this,
             std::bind_front(&SubmitController::finish, this, plan.verdict));
}

void SubmitController::finish(Verdict verdict, const Result<Receipt> &receipt)
{
    if (receipt && m_dialog)
        m_dialog->accept();
    m_drafts.reload();
    m_document.hub.setSending(summarySlot, {});
    if (receipt) {
        m_loader.load();
        emit submitted(verdict, *receipt);
    } else if (m_dialog
               && (receipt.error().kind == Error::Kind::HeadMoved
                   || receipt.error().kind == Error::Kind::PendingReview)) {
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
