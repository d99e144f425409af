#include "app/desktop/review/topicloader.h"

#include "app/desktop/discussion/draftcontroller.h"
#include "app/review/account/accounts.h"
#include "app/review/load/topiccache.h"

#include <QFutureWatcher>

namespace proofdeck {

TopicLoader::TopicLoader(TopicDocument &document, const DraftController &drafts)
    : m_document(document)
    , m_drafts(drafts)
{
    connect(&document.hub, &DiscussionHub::textChanged, this, [this] { m_wasTypedMeanwhile = true; });
    if (isCached(document.services, document.ref))
        m_cached = readCachedTopic(document.services, document.ref);
    else
        start(false);
}

TopicLoader::~TopicLoader()
{
    stop();
}

void TopicLoader::load(QObject *receiver, Callback done)
{
    if (receiver)
        m_waiting.append({receiver, std::move(done)});
    showCached();
    emit started();
    start(false);
}

void TopicLoader::begin()
{
    if (!m_cached.isValid()) {
        // That load may have failed while no view followed it.
        isLoading() ? emit started() : load();
        return;
    }
    m_receiver = std::make_unique<QObject>();
    m_awaitsPaint = true;
    if (const auto opening = cachedOpening(m_document.services, m_document.ref)) {
        const LoadProgress parts = progress();
        parts.topic(opening->topic);
        parts.files(opening->files);
    } else if (!showCached()) {
        load();
    }
}

void TopicLoader::notePaint()
{
    if (!std::exchange(m_awaitsPaint, false))
        return;
    const auto goOn = [this] { load(); };
    if (!m_cached.isValid()) {
        QTimer::singleShot(0, m_receiver.get(), goOn);
        return;
    }
    auto *reading = new QFutureWatcher<void>(m_receiver.get());
    connect(reading, &QFutureWatcherBase::finished, m_receiver.get(), goOn, Qt::QueuedConnection);
    reading->setFuture(QFuture<void>(m_cached));
}

bool TopicLoader::showCached()
{
    const auto cached = m_cached.isValid()
        ? withStoredDraft(m_document.services, std::exchange(m_cached, {}).takeResult())
        : std::nullopt;
    if (!cached)
        return false;
    emit topicArrived(cached->snapshot->topic);
    apply(*cached);
    emit loaded(*cached, nullptr);
    return true;
}

void TopicLoader::refreshQuietly()
{
    if (!isLoading())
        start(true);
}

void TopicLoader::start(bool isQuiet)
{
    stop();
    m_receiver = std::make_unique<QObject>();
    m_isQuiet = isQuiet;
    m_wasTypedMeanwhile = false;
    Services services = m_document.services;
    services.isBackground = isQuiet;
    whenDone(connectTo(services, m_document.ref.repo.server), m_receiver.get(), [this](const Result<ForgePtr> &forge) {
        if (!forge) {
            finish(failure(forge));
            return;
        }
        m_forge = *forge;
        whenDone(openTopic(m_document.services, m_forge, m_document.ref, m_document.snapshot, progress(),
                           m_isQuiet ? OnPush::Stay : OnPush::Follow),
                 m_receiver.get(), std::bind_front(&TopicLoader::finish, this));
    });
}

void TopicLoader::stop()
{
    m_awaitsPaint = false;
    m_receiver.reset();
    if (const ForgePtr forge = std::exchange(m_forge, nullptr))
        forge->cancelReads();
}

/// A refresh shows nothing until it is whole, so that what the reader sees never mixes two heads.
LoadProgress TopicLoader::progress()
{
    if (m_document.snapshot)
        return {};
    m_document.revision = {};
    m_document.rows.setDiff({}, true);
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

void TopicLoader::finish(Result<OpenTopic> opened)
{
    if (opened)
        opened->notices = std::exchange(m_notices, {}) + opened->notices;
    const SnapshotPtr previous = m_document.snapshot;
    // Another diff could take the composer from under the next key, so a push that comes now is only announced.
    if (opened && previous && m_wasTypedMeanwhile && m_waiting.isEmpty() && !m_isQuiet
        && opened->snapshot->topic.revision() != previous->topic.revision()) {
        m_notices = opened->notices;
        start(true);
        return;
    }

    stop();
    const auto waiting = std::exchange(m_waiting, {});
    if (opened) {
        apply(*opened);
        emit loaded(*opened, previous);
    } else {
        // Half a diff must not pass for the whole.
        if (!previous) {
            m_document.revision = {};
            m_document.rows.setDiff({}, true);
        }
        emit failed(opened.error());
    }
    for (const auto &[receiver, done] : waiting) {
        if (receiver)
            done(opened);
    }
}

void TopicLoader::apply(const OpenTopic &opened)
{
    const PullSnapshot &snapshot = *opened.snapshot;
    // With the same files the rows stay, and with them any context that the reader expanded.
    const bool isOtherDiff = m_document.pullDiff().files() != snapshot.diff.files();
    const bool isFirst = !m_document.snapshot && !m_document.comparison;
    m_document.snapshot = opened.snapshot;
    const bool resets = std::exchange(m_document.revision, snapshot.topic.revision()) != snapshot.topic.revision()
        || (isOtherDiff && !m_document.comparison);
    if (resets)
        m_document.comparison.reset();
    if (resets && !isFirst)
        m_document.rows.setDiff(snapshot.diff, true);
    emit snapshotArrived();
    m_document.hub.setContent({snapshot.topic, snapshot.viewer, snapshot.discussion, snapshot.threads,
                               snapshot.capabilities, snapshot.newerHead},
                              m_drafts.withUnsaved(opened.draft), opened.placements);
    // After the threads, so that the rows are laid out once.
    if (resets && isFirst)
        m_document.rows.setDiff(snapshot.diff, true);
    m_document.conversation.setSnapshot(snapshot);
    m_document.commits.setCommits(snapshot.commits);
}

} // namespace proofdeck
