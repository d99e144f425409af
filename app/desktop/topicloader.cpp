#include "app/desktop/topicloader.h"

#include "app/desktop/draftkeeper.h"
#include "app/review/accounts.h"
#include "app/review/topiccache.h"

namespace proofdeck {

namespace {

constexpr std::chrono::milliseconds timeToPaint(80);

} // namespace

TopicLoader::TopicLoader(TopicDocument &document, const DraftKeeper &drafts) : m_document(document), m_drafts(drafts)
{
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
    if (showCached()) {
        m_receiver = std::make_unique<QObject>();
        QTimer::singleShot(timeToPaint, m_receiver.get(), [this] { load(); });
    } else if (isLoading()) {
        emit started();
    } else {
        load();
    }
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

void TopicLoader::finish(const Result<OpenTopic> &opened)
{
    stop();
    const auto waiting = std::exchange(m_waiting, {});
    const SnapshotPtr previous = m_document.snapshot;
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
    const bool isFirst = m_document.rows.fileCount() == 0 && !m_document.comparison;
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
