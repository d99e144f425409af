#include "app/desktop/land/mergecontroller.h"

#include "app/review/load/seenversions.h"
#include "views/widgets/question.h"

namespace proofdeck {

MergeController::MergeController(ReviewPage &page, Workspace &workspace)
    : m_page(page)
    , m_document(page.document())
    , m_workspace(workspace)
{
    connect(&workspace.merges(), &MergeWaiter::merged, this, [this](const TopicRef &ref, const MergeOutcome &outcome) {
        if (ref.key() == m_document.topicRef().key() && m_document.snapshot)
            showMerged(outcome);
    });
    connect(&workspace.merges(), &MergeWaiter::ended, this, &MergeController::notePlan);
    connect(&page.loader(), &ReviewLoader::loaded, this, [this](const OpenReview &opened) {
        if (m_dialog && !m_isSending
            && (opened.snapshot->isBehind() || opened.snapshot->topic.revision().head != m_dialog->request().head))
            m_dialog->refuse(tr(
                "There is a newer version than the one that you saw. Cancel, refresh with F5, and look at it first."));
    });
}

void MergeController::open()
{
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    if (m_isPlanned) {
        confirm(&m_page, tr("Call off the merge?"), tr("It waits for the checks to pass."), tr("&Call it off"), [this] {
            if (const auto cancelled = cancelMerge(m_document.services, m_document.topicRef()); !cancelled)
                m_page.showError(cancelled.error());
            notePlan();
        });
        return;
    }
    if (snapshot.topic.state != Topic::State::Open) {
        m_page.showHint(mergeObstacles(snapshot.topic, {}, {}, {}).first().explanation);
        return;
    }
    const auto seen = requireSeen(m_document.services, snapshot);
    if (!seen && seen.error().kind != Error::Kind::HeadMoved) {
        m_page.showError(seen.error());
    } else if (snapshot.isBehind()) {
        m_page.showHint(
            tr("There is a newer version than the one that you see. Refresh with F5, and look at it first."));
    } else if (!seen) {
        m_page.showHint(tr("Look at the changed files before you merge."));
    } else if (!m_dialog) {
        m_dialog = new MergeDialog(m_document.editor, snapshot.topic, snapshot.commits, &m_page);
        connect(m_dialog, &MergeDialog::mergeRequested, this, &MergeController::send);
        connect(m_dialog, &QDialog::finished, this, [this] { m_dialog = nullptr; });
        m_dialog->open();
        emit landingWanted();
    }
}

void MergeController::showLanding(const Result<Landing> &landing)
{
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    if (m_dialog && !landing)
        m_dialog->showError(landing.error().text());
    else if (m_dialog)
        m_dialog->showLanding(*landing,
                              mergeObstacles(snapshot.topic, snapshot.discussion.reviews, snapshot.checks, *landing),
                              havePassed(snapshot.checks));
}

void MergeController::notePlan()
{
    if (!m_document.snapshot || !m_document.snapshot->topic.pull)
        return;
    const MergeStore store(m_document.services.database, m_document.storeKey());
    const auto plan = store.load();
    if (!plan) {
        m_page.showError(plan.error());
        return;
    }
    if (*plan && (*plan)->state == PlannedMerge::State::GivenUp && m_page.isVisible()) {
        if (const auto removed = store.remove(); !removed)
            m_page.showError(removed.error());
        const auto say = [this, problem = (*plan)->problem] {
            m_page.banner().showMessage(Banner::Tone::Warning, tr("It was not merged. %1").arg(problem));
        };
        say();
        // Again after the load that finds the cause, whose own news would cover it.
        m_page.loader().refreshQuietlyThen(this, [say](const Result<OpenReview> &) { say(); });
    }
    const bool isPlanned = *plan && (*plan)->state == PlannedMerge::State::WaitingForChecks;
    if (std::exchange(m_isPlanned, isPlanned) != isPlanned)
        emit planChanged();
}

void MergeController::send(bool waitsForChecks)
{
    if (std::exchange(m_isSending, true))
        return;
    m_dialog->setBusy(true);
    whenDone(mergePull(m_document.services, m_document.topicRef(), m_dialog->request(), waitsForChecks), this,
             [this](const Result<MergeOutcome> &outcome) {
                 m_isSending = false;
                 if (outcome && m_dialog)
                     m_dialog->accept();
                 if (outcome && outcome->isMerged())
                     showMerged(*outcome);
                 else if (!outcome && m_dialog)
                     m_dialog->showError(outcome.error().text());
                 else if (!outcome)
                     m_page.showError(outcome.error());
                 if (!outcome)
                     m_page.loader().refreshQuietly();
                 m_workspace.merges().refresh();
                 notePlan();
                 emit m_workspace.inboxOutdated();
             });
}

void MergeController::showMerged(const MergeOutcome &outcome)
{
    if (m_dialog)
        m_dialog->accept();
    MergeDialog::forgetMessage(m_document.editor);
    // After the load, whose own news would cover it.
    m_page.loader().load(this, [this, outcome](const Result<OpenReview> &) {
        m_page.banner().showMessage(
            Banner::Tone::Success,
            (QStringList{tr("Merged as %1.").arg(shortCommit(outcome.commit))} + outcome.notices).join(u' '));
    });
}

} // namespace proofdeck
