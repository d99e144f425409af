#include "app/desktop/review/ordercontroller.h"

#include "app/code/attributes.h"
#include "app/code/orderfiles.h"

namespace proofdeck {

OrderController::OrderController(ReviewDocument &document, const ReviewLoader &loader, FilesPane &files)
    : m_document(document)
    , m_files(files)
    , m_planning(Lifetime::inBackground(*document.services.network))
    , m_readingMarks(document.services.network)
{
    files.offerReadingOrder();
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, [this] {
        if (!m_planning.isRunning())
            plan();
    });
    connect(&document.rows, &DiffRowModel::filesChanged, this, [this] {
        if (!m_document.snapshot && !m_isKept && m_document.wholeDiff().files() != m_planned)
            m_delay.start(std::max(m_document.rows.settlingTime(), std::chrono::milliseconds(100)));
    });
    connect(&loader, &ReviewLoader::topicArrived, this, &OrderController::useKeptPlan);
    connect(&loader, &ReviewLoader::loaded, this, &OrderController::followSnapshot);

    // Queued, since a new order moves the view for a moment.
    connect(&files.view(), &DiffView::rowsLaidOut, this, &OrderController::noteProgress, Qt::QueuedConnection);
    connect(&files.view(), &DiffView::selectionChanged, this, &OrderController::noteProgress, Qt::QueuedConnection);
    connect(&files.view(), &DiffView::commentRequested, this, [this] { m_hasBegun = true; });
    connect(&files.view(), &DiffView::viewedToggled, this, [this] { m_hasBegun = true; });
}

void OrderController::useClone(const Clone &clone)
{
    readMarks([&](const LifetimePtr &lifetime) {
        return readGeneratedMarks({lifetime, clone.folder}, m_document.revision.head,
                                  pathsOf(m_document.snapshot->diff.files()));
    });
}

void OrderController::useKeptPlan(const Topic &topic)
{
    const auto kept = m_document.source->keptReadingPlan(topic);
    m_isKept = kept.has_value();
    if (!kept)
        return;
    m_made.reset();
    m_marks = kept->generated;
    m_delay.stop();
    m_planning.cancel();
    apply(*kept);
}

void OrderController::followSnapshot()
{
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    if (std::exchange(m_revision, m_document.revision) == m_document.revision && snapshot.diff.files() == m_planned)
        return;
    const bool wasPlanned = std::exchange(m_planned, snapshot.diff.files()) == snapshot.diff.files();
    m_readingMarks.cancel();
    useKeptPlan(snapshot.topic);
    if (m_isKept || m_planned.isEmpty())
        return;

    if (!wasPlanned || (!m_planning.isRunning() && !m_made))
        plan();
    else if (!m_planning.isRunning())
        m_document.source->keepReadingPlan(snapshot, *m_made);
    m_delay.stop();
    // The one at the root decides for most, and need not wait for the clone.
    if (const auto files = m_document.source->files())
        readMarks([&](const LifetimePtr &lifetime) {
            return readGeneratedMarks(lifetime, *files, m_document.revision.head, pathsOf(m_planned), 1);
        });
}

void OrderController::readMarks(const std::function<Task<GeneratedMarks>(const LifetimePtr &)> &read)
{
    m_readingMarks.start(read, [this](const Result<GeneratedMarks> &marks) {
        // Without them nothing is hidden that they would show, and a fetch that fails is reported as such.
        if (marks && std::exchange(m_marks, *marks) != *marks)
            plan();
    });
}

void OrderController::plan()
{
    m_delay.stop();
    m_made.reset();
    const Diff diff = m_document.wholeDiff();
    m_planned = diff.files();
    const auto order = [&](const LifetimePtr &lifetime) { return orderFiles(lifetime, diff, m_marks); };
    m_planning.start(order, [=, this](const Result<ReadingPlan> &planned) {
        apply(planned ? *planned : ReadingPlan{readingOrder(diff, {}, m_marks), m_marks});
        if (planned)
            m_made = *planned;
        if (const SnapshotPtr &snapshot = m_document.snapshot;
            planned && snapshot && snapshot->diff.files() == diff.files())
            m_document.source->keepReadingPlan(*snapshot, *planned);
        if (!planned && !std::exchange(m_hasWarned, true))
            emit failed({planned.error().kind,
                         tr("The reading order ignores which file uses which. %1").arg(planned.error().message),
                         planned.error().advice});
    });
}

void OrderController::apply(const ReadingPlan &plan)
{
    noteProgress();
    DiffRowModel &rows = m_document.rows;
    // What is being read does not fold away.
    if (const int file = m_hasBegun ? m_files.view().currentFile() : -1; file >= 0 && !rows.isCollapsed(file))
        rows.setCollapsed(file, false);
    rows.setGeneratedMarks(plan.generated);
    m_files.setReadingOrder(plan.order, !m_hasBegun);
}

void OrderController::noteProgress()
{
    m_hasBegun = m_hasBegun || !m_files.view().isAtStart();
}

} // namespace proofdeck
