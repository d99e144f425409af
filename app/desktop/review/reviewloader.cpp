#include "app/desktop/review/reviewloader.h"

#include "app/desktop/review/draftcontroller.h"
#include "app/review/load/topiccache.h"

#include <QFutureWatcher>
#include <QTimer>

namespace proofdeck {

ReviewLoader::ReviewLoader(ReviewDocument &document, const DraftController &drafts)
    : m_document(document)
    , m_drafts(drafts)
{
    connect(&document.editor, &DraftEditor::textChanged, this, [this] { m_wasTypedMeanwhile = true; });
    // Reading all of a long diff would hold up the frame that shows its start.
    m_opening = document.source->cachedOpening();
    if (m_opening)
        return;
    m_cached = document.source->readCached();
    if (m_cached.isValid() || !document.source->traits().opensInBackground)
        return;
    m_beforePaint = Lifetime::within(*document.services.network);
    start(false);
}

ReviewLoader::~ReviewLoader()
{
    stop();
}

void ReviewLoader::load(QObject *receiver, Callback done)
{
    if (receiver)
        m_waiting.append({receiver, std::move(done)});
    showCached();
    emit started();
    start(false);
}

void ReviewLoader::begin()
{
    const auto opening = std::exchange(m_opening, std::nullopt);
    if (!opening && !m_cached.isValid()) {
        // That load may have failed while no view followed it.
        if (isLoading())
            emit started();
        else
            load();
        return;
    }
    m_receiver = std::make_unique<QObject>();
    m_awaitsPaint = true;
    if (opening) {
        const LoadProgress parts = progress();
        parts.topic(opening->topic);
        parts.files(opening->files);
    } else if (!showCached()) {
        load();
    }
}

void ReviewLoader::notePaint()
{
    if (const LifetimePtr waiting = std::exchange(m_beforePaint, nullptr))
        QTimer::singleShot(0, waiting.get(), &Lifetime::close);
    if (!std::exchange(m_awaitsPaint, false))
        return;
    QTimer::singleShot(0, m_receiver.get(), [this] {
        if (!startReadingCache()) {
            load();
            return;
        }
        auto *reading = new QFutureWatcher<void>(m_receiver.get());
        connect(reading, &QFutureWatcherBase::finished, m_receiver.get(), [this] { load(); }, Qt::QueuedConnection);
        reading->setFuture(QFuture<void>(m_cached));
    });
}

bool ReviewLoader::startReadingCache()
{
    if (!m_document.snapshot && !m_cached.isValid())
        m_cached = m_document.source->readCached();
    return m_cached.isValid();
}

bool ReviewLoader::showCached()
{
    const auto cached = startReadingCache()
        ? withStoredDraft(m_document.services, std::exchange(m_cached, {}).takeResult())
        : std::nullopt;
    if (!cached)
        return false;
    emit topicArrived(cached->snapshot->topic);
    apply(*cached);
    emit loaded(*cached, nullptr);
    emit settled(*cached, nullptr);
    return true;
}

void ReviewLoader::refreshQuietly()
{
    if (!isLoading())
        start(true);
}

void ReviewLoader::refreshQuietlyThen(QObject *receiver, Callback done)
{
    m_waiting.append({receiver, std::move(done)});
    start(!isLoading() || m_isQuiet);
}

void ReviewLoader::start(bool isQuiet)
{
    stop();
    m_opening.reset();
    m_receiver = std::make_unique<QObject>();
    m_isQuiet = isQuiet;
    m_wasTypedMeanwhile = false;
    m_scopeAtStart = m_document.comparison ? std::optional(m_document.comparison->scope) : std::nullopt;
    whenDone(m_document.source->open({m_document.snapshot, progress(), isQuiet, m_document.comparison, m_beforePaint}),
             m_receiver.get(), std::bind_front(&ReviewLoader::finish, this));
}

void ReviewLoader::stop()
{
    m_awaitsPaint = false;
    m_receiver.reset();
    m_document.source->cancelOpening();
}

/// A refresh shows nothing until it is whole, so that what the reader sees never mixes two heads.
LoadProgress ReviewLoader::progress()
{
    if (m_document.snapshot)
        return {};
    m_document.revision = {};
    showDiff({});
    const QPointer<QObject> receiver(m_receiver.get());
    return {[this, receiver](const Topic &topic) {
                if (!receiver)
                    return;
                m_document.revision = topic.revision();
                emit topicArrived(topic);
            },
            [this, receiver](const QList<FilePtr> &files) {
                if (receiver)
                    m_document.rows.appendFiles(files);
            }};
}

void ReviewLoader::finish(Result<OpenReview> opened)
{
    if (opened)
        opened->notices = std::exchange(m_notices, {}) + opened->notices;
    const SnapshotPtr previous = m_document.snapshot;
    // Another diff could take the composer from under the next key, so a push that comes now is only announced.
    if (opened && previous && m_wasTypedMeanwhile && m_waiting.isEmpty() && !m_isQuiet && !previous->local
        && opened->snapshot->topic.revision() != previous->topic.revision()) {
        m_notices = opened->notices;
        start(true);
        return;
    }

    stop();
    const auto waiting = std::exchange(m_waiting, {});
    if (opened) {
        // A checkout's files come ahead of the version that they are of.
        if (!previous && opened->snapshot->local) {
            m_document.revision = opened->snapshot->topic.revision();
            emit topicArrived(opened->snapshot->topic);
        }
        apply(*opened);
        emit loaded(*opened, previous);
        emit settled(*opened, previous);
    } else {
        // Half a diff must not pass for the whole.
        if (!previous) {
            m_document.revision = {};
            showDiff({});
        }
        emit failed(opened.error());
    }
    for (const auto &[receiver, done] : waiting) {
        if (receiver)
            done(opened);
    }
}

void ReviewLoader::apply(const OpenReview &opened)
{
    const ReviewSnapshot &snapshot = *opened.snapshot;
    emit aboutToApply();
    // With the same files the rows stay, and with them any context that the reader expanded.
    const bool isOtherDiff = m_document.wholeDiff().files() != snapshot.diff.files();
    const bool isFirst = !m_document.snapshot && !m_document.comparison;
    m_document.snapshot = opened.snapshot;
    const Revision before = std::exchange(m_document.revision, snapshot.topic.revision());
    const bool resets = before != m_document.revision || (isOtherDiff && !m_document.comparison);
    if (snapshot.local && !isFirst) {
        followLocalChange(opened, before);
    } else if (resets && !isFirst) {
        m_document.comparison.reset();
        showDiff(snapshot.diff);
    }
    emit snapshotArrived();
    m_document.cards.setContent({snapshot.topic, snapshot.viewer, snapshot.discussion, snapshot.threads,
                                 snapshot.capabilities, snapshot.newerHead},
                                m_drafts.withUnsaved(opened.draft), opened.placements);
    // After the threads, so that the rows are laid out once.
    if (resets && isFirst)
        showDiff(snapshot.diff);
    m_document.conversation.setSnapshot(snapshot);
    m_document.commits.setCommits(snapshot.commits);
}

/// Files change all the time there, so the reader's choice of changes stays, and whatever has not changed.
void ReviewLoader::followLocalChange(const OpenReview &opened, const Revision &before)
{
    std::optional<Comparison> &comparison = m_document.comparison;
    const bool wasCompared = comparison.has_value();
    // The reader may have chosen other changes while this was loading.
    if (comparison && comparison->scope == m_scopeAtStart)
        comparison = opened.comparison;
    const Diff &diff = comparison ? comparison->diff : opened.snapshot->diff;
    if (before.mergeBase != m_document.revision.mergeBase || wasCompared != comparison.has_value())
        showDiff(diff);
    else if (diff.files() != m_document.rows.givenDiff().files())
        m_document.rows.updateDiff(diff);
}

void ReviewLoader::showDiff(const Diff &diff)
{
    const bool canExpandContext = m_document.source->files().has_value();
    m_document.rows.setDiff(diff, canExpandContext);
}

} // namespace proofdeck
