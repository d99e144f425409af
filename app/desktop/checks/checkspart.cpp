#include "app/desktop/checks/checkspart.h"

#include "views/widgets/keyactions.h"
#include "views/widgets/question.h"

#include <QMenu>

namespace proofdeck {

ChecksPart::ChecksPart(ReviewPage &page)
    : m_page(page)
    , m_document(page.document())
    , m_menu(submenuAction(&page, tr("In the Checks"), {}))
    , m_reports(m_document.services)
{
    page.addSection(ReviewPage::Checks, nullptr, tr("Checks"));
    m_menu->setEnabled(false);
    connect(&m_document.cards.findings(), &LineFindings::logRequested, this, &ChecksPart::showInLog);
    connect(&m_reports, &CheckReports::changed, this, [this] {
        showFindings();
        showCurrent();
    });
    connect(&m_reports, &CheckReports::outdated, &page.loader(), &ReviewLoader::refreshQuietly);
    // Findings count in the head that they are of.
    connect(&page.loader(), &ReviewLoader::snapshotArrived, this, [this] {
        m_reports.setSnapshot(m_document.snapshot);
        showFindings();
    });
}

void ChecksPart::makePane()
{
    m_pane = new ChecksPane;
    m_page.setSectionView(ReviewPage::Checks, m_pane);
    m_menu->menu()->addActions(m_pane->commands());
    connect(&m_page.header(), &TopicHeader::checksClicked, this, [this] { m_page.showSection(ReviewPage::Checks); });
    connect(
        m_pane, &ChecksPane::visibilityChanged, this,
        [this] {
            m_menu->setEnabled(m_pane->isVisible());
            showCurrent();
        },
        Qt::QueuedConnection);
    connect(m_pane, &ChecksPane::currentChanged, this, &ChecksPart::showCurrent);
    connect(m_pane, &ChecksPane::retryRequested, &m_reports, &CheckReports::retry);
    connect(m_pane, &ChecksPane::rerunRequested, this, &ChecksPart::rerun);
    connect(m_pane, &ChecksPane::fixRequested, this,
            [this] { emit m_document.actions.taskRequested(runkinds::fixChecks()); });
    connect(m_pane, &ChecksPane::linkActivated, &m_page, &Page::linkActivated);
    connect(m_pane, &ChecksPane::findingActivated, this, &ChecksPart::showInDiff);
    connect(m_pane, &ChecksPane::noted, &m_page, &ReviewPage::showHint);
}

void ChecksPart::showLoaded(const OpenReview &opened, const SnapshotPtr & /*previous*/)
{
    const QList<Check> &checks = opened.snapshot->checks;
    if (!m_pane && checks.isEmpty())
        return;
    if (!m_pane)
        makePane();
    if (checks.isEmpty() && m_page.currentSection() == ReviewPage::Checks)
        m_page.showSection(ReviewPage::Files);
    m_page.setSectionVisible(ReviewPage::Checks, !checks.isEmpty());
    m_page.setSectionCount(ReviewPage::Checks, checks.size());
    m_pane->showChecks(checks, opened.snapshot->capabilities.rerunsJobs);
    showCurrent();
}

void ChecksPart::showCurrent()
{
    const Check *check = m_pane && m_pane->isVisible() ? m_pane->current() : nullptr;
    m_reports.watch(check ? std::optional(*check) : std::nullopt);
    if (!check)
        return;
    m_pane->setFailingOnBase(m_reports.failingOnBase(), m_document.snapshot->topic.pull->baseBranch);
    const CheckReport *report = m_reports.find(*check);
    m_pane->setProblem(report && report->problem ? report->problem->text() : QString());
    if (!report)
        m_pane->showLoading();
    else if (report->log)
        m_pane->showLog(*report->log, report->findings);
    else
        m_pane->showNoLog(report->log.error(), report->findings);
}

/// A warning in a file that the change leaves alone is not about the change. An error there often is.
void ChecksPart::showFindings()
{
    constexpr qsizetype mostShown = 200;
    constexpr qsizetype mostOtherFiles = 10;
    QList<Finding> shown;
    QSet<QString> otherFiles;
    for (const Finding &finding : m_reports.findings()) {
        const bool isChanged = m_document.snapshot->diff.indexOf(finding.path, Side::New) >= 0;
        if (!isChanged && finding.severity == Finding::Severity::Error && otherFiles.size() < mostOtherFiles)
            otherFiles.insert(finding.path);
        if (shown.size() < mostShown
            && (isChanged || (finding.severity == Finding::Severity::Error && otherFiles.contains(finding.path))))
            shown.append(finding);
    }
    m_document.cards.findings().setFindings(shown);
}

void ChecksPart::showInLog(const Finding &finding)
{
    m_pane->choose(finding.checkKey);
    m_page.showSection(ReviewPage::Checks);
    showCurrent();
    if (const CheckReport *report = m_reports.find(*m_pane->current()); finding.logLine && report && report->log)
        m_pane->logView().showLine(std::min(*finding.logLine, (*report->log)->lineCount() - 1));
}

void ChecksPart::showInDiff(const Finding &finding)
{
    const LineFindings &findings = m_document.cards.findings();
    if (const qint64 id = findings.idOf(finding); findings.byLine().contains(id)) {
        emit m_document.actions.revealRequested({EntryId::Kind::Finding, id});
        return;
    }
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    emit m_document.cards.markdown().linkActivated(snapshot.capabilities.permalink(
        snapshot.topic.ref.repo, m_document.revision.head, {finding.path, Side::New, finding.line, finding.line}));
}

void ChecksPart::rerun()
{
    if (!m_pane->current() || m_isRerunning)
        return;
    const Check check = *m_pane->current();
    const auto send = [this, check] {
        m_isRerunning = true;
        whenDone(rerunCheck(m_document.services, m_document.snapshot->topic, check), this,
                 [this, check](const Result<QList<Check>> &done) {
                     m_isRerunning = false;
                     if (done) {
                         m_page.loader().refreshQuietly();
                         return;
                     }
                     m_page.toast().showBriefly(Banner::Tone::Warning, done.error().text(),
                                                check.url.isEmpty() ? QString() : tr("Open its page"),
                                                [this, check] { emit m_page.linkActivated(check.url); });
                 });
    };
    if (m_document.snapshot->capabilities.rerunsJobs && check.isJob && check.state != Check::State::Pending)
        askFirst(&m_page, tr("Run this check again?"), check.name, tr("&Run again"), send);
    else
        send();
}

} // namespace proofdeck
