#include "app/desktop/land/landingpart.h"

#include "app/review/land/landingload.h"
#include "views/widgets/keyactions.h"

namespace proofdeck {

LandingPart::LandingPart(ReviewPage &page, Workspace &workspace)
    : m_page(page)
    , m_document(page.document())
    , m_merger(page, workspace)
    , m_edits(page)
{
    QAction *merge = addWindowKeyAction(&page, tr("Merge…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_L}, [this] {
        if (!m_document.snapshot)
            m_page.showHint(tr("This is still loading."));
        else if (!m_document.snapshot->topic.pull)
            m_page.showHint(tr("This is an issue, and not a pull request."));
        else
            m_merger.open();
    });
    const QList stack{
        addWindowKeyAction(&page, tr("Up the Stack"), {Qt::ALT | Qt::Key_Up}, [this] { stepThroughStack(1); }),
        addWindowKeyAction(&page, tr("Down the Stack"), {Qt::ALT | Qt::Key_Down}, [this] { stepThroughStack(-1); })};
    m_commands = {.go = {submenuAction(&page, tr("Through the Stack"), stack)},
                  .review = {merge, submenuAction(&page, tr("Change the Pull Request"), m_edits.actions())}};
    m_mergeButton->setToolTip(merge->toolTip());
    m_mergeButton->hide();
    page.header().addTitleWidgets({m_mergeButton});
    connect(m_mergeButton, &QPushButton::clicked, merge, &QAction::trigger);
    connect(&m_merger, &MergeController::planChanged, this, &LandingPart::showHeader);
    connect(&m_merger, &MergeController::landingWanted, this, [this] {
        if (m_landing)
            m_merger.showLanding(*m_landing);
        // Checks and reviews may have come since, and each load is followed by one of the landing.
        m_page.loader().refreshQuietlyThen(this, [this](const Result<OpenReview> &opened) {
            if (!opened)
                m_merger.showLanding(failure(opened));
        });
    });
    connect(&m_edits, &EditCommands::edited, &workspace, &Workspace::inboxOutdated);
}

QString LandingPart::closingRisk()
{
    return m_merger.isSending() || m_edits.isSending()
        ? tr("Something is still being sent. Close again to leave without seeing how it ends.")
        : QString();
}

void LandingPart::storeChanged()
{
    m_merger.notePlan();
}

void LandingPart::showLoaded(const OpenReview &opened, const SnapshotPtr &previous)
{
    const ReviewSnapshot &snapshot = *opened.snapshot;
    if (!snapshot.topic.pull)
        return;
    if (m_landing && previous && previous->topic.revision() != snapshot.topic.revision())
        m_landing->hasConflicts.reset();
    m_edits.showTopic(snapshot.topic);
    m_merger.notePlan();
    showHeader();
    // The forge tells nothing of a version that it has left behind.
    if (!snapshot.isCached && !snapshot.isBehind())
        load(m_page.loader().isQuiet());
}

void LandingPart::load(bool keepsStack)
{
    dropLoad();
    const Topic topic = m_document.snapshot->topic;
    const auto request = [services = m_document.services, topic,
                          stack = keepsStack && m_landing ? std::optional(m_landing->stack) : std::nullopt](
                             const ForgePtr &forge) { return loadLanding(services, forge, topic, stack); };
    m_reader.emplace(m_document.services.inBackground(), topic.ref.repo.server);
    m_receiver = std::make_unique<QObject>();
    whenDone(m_reader->read<Landing>(request), m_receiver.get(), [this](const Result<Landing> &landing) {
        m_receiver.release()->deleteLater();
        if (landing)
            m_landing = *landing;
        m_merger.showLanding(landing);
        showHeader();
    });
}

void LandingPart::dropLoad()
{
    m_receiver.reset();
    if (m_reader)
        m_reader->cancel();
}

void LandingPart::showHeader()
{
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    const Topic &topic = snapshot.topic;
    Landing shown =
        m_landing.value_or(Landing{.hasConflicts = snapshot.isCached ? topic.pull->hasConflicts : std::nullopt});
    for (QString &reviewer : shown.reviewers)
        reviewer = snapshot.viewer.is(reviewer) ? tr("you") : reviewer;
    m_page.header().setLanding(shown, m_merger.isPlanned());
    m_page.header().showTopic(topic, snapshot.discussion.reviews, snapshot.checks);
    m_edits.setUpToDate(m_landing && !m_landing->isBehind);
    m_mergeButton->setVisible(topic.state == Topic::State::Open && m_landing && m_landing->rules
                              && m_landing->rules->mayMerge);
    m_mergeButton->setText(m_merger.isPlanned() ? tr("Call off…") : tr("Merge…"));
}

void LandingPart::stepThroughStack(int direction)
{
    if (!m_landing) {
        m_page.showHint(isLoading() || m_page.loader().isLoading() ? tr("This is still loading.")
                                                                   : tr("It is not known to be in a stack."));
        return;
    }
    const QList<Topic> &stack = m_landing->stack;
    const auto own =
        std::ranges::find(stack, m_document.topicRef().number, [](const Topic &topic) { return topic.ref.number; });
    if (const qsizetype next = own - stack.begin() + direction; !stack.isEmpty() && next >= 0 && next < stack.size())
        emit m_page.openRequested(stack[next].ref.key());
    else
        m_page.showHint(direction > 0 ? tr("Nothing is stacked on this.")
                                      : tr("This is stacked on no other pull request."));
}

} // namespace proofdeck
