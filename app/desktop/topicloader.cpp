#include "app/desktop/topicloader.h"

#include "app/desktop/draftkeeper.h"
#include "app/review/accounts.h"
#include "app/review/topiccache.h"

namespace proofdeck {

TopicLoader::TopicLoader(TopicDocument &document, const DraftKeeper &drafts) : m_document(document), m_drafts(drafts) {}

TopicLoader::~TopicLoader()
{
    stop();
}

void TopicLoader::load(QObject *receiver, Callback done)
{
    if (receiver)
        m_waiting.append({receiver, std::move(done)});
    m_isQuiet = false;
    if (const auto cached = m_document.snapshot ? std::nullopt : openCachedTopic(m_document.services, m_document.ref)) {
        stop();
        // A first load that is under way may have streamed part of the same diff.
        m_document.revision = {};
        emit topicArrived(cached->snapshot->topic);
        apply(*cached);
        emit loaded(*cached, nullptr);
    }
    emit started();
    start(false);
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
    const QPointer<QObject> receiver(m_receiver.get());
    return {[this, receiver](const Topic &topic) {
                if (!receiver)
                    return;
                m_document.revision = topic.revision();
                m_document.rows.setDiff({}, true);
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
    const bool hadGaps = m_document.snapshot && !m_document.snapshot->diff.isWhole() && !m_isQuiet;
    m_document.snapshot = opened.snapshot;
    // With the same revision the rows stay, and with them any context that the reader expanded.
    if (std::exchange(m_document.revision, snapshot.topic.revision()) != snapshot.topic.revision()
        || (hadGaps && !m_document.comparison)) {
        m_document.comparison.reset();
        m_document.rows.setDiff(snapshot.diff, true);
    }
    emit snapshotArrived();
    m_document.hub.setContent({snapshot.topic, snapshot.viewer, snapshot.discussion, snapshot.threads,
                               snapshot.capabilities, snapshot.newerHead},
                              m_drafts.withUnsaved(opened.draft), opened.placements);
    m_document.conversation.setSnapshot(snapshot);
    m_document.commits.setCommits(snapshot.commits);
}

} // namespace proofdeck
