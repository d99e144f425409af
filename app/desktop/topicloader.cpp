#include "app/desktop/topicloader.h"

#include "app/desktop/draftkeeper.h"
#include "app/review/accounts.h"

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
    stop();
    m_receiver = std::make_unique<QObject>();
    emit started();
    whenDone(connectTo(m_document.services, m_document.ref.repo.server), m_receiver.get(),
             [this](const Result<ForgePtr> &forge) {
                 if (!forge) {
                     finish(failure(forge));
                     return;
                 }
                 m_forge = *forge;
                 whenDone(openTopic(m_document.services, m_forge, m_document.ref, m_document.snapshot, progress()),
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
    const bool hadGaps = m_document.snapshot && !m_document.snapshot->diff.isWhole();
    m_document.snapshot = opened.snapshot;
    // With the same revision the rows stay, and with them any context that the reader expanded.
    if (std::exchange(m_document.revision, snapshot.topic.revision()) != snapshot.topic.revision() || hadGaps)
        m_document.rows.setDiff(snapshot.diff, true);
    m_document.hub.setContent(
        {snapshot.topic, snapshot.viewer, snapshot.discussion, snapshot.threads, snapshot.capabilities},
        m_drafts.withUnsaved(opened.draft), opened.placements);
    m_document.conversation.setSnapshot(snapshot);
    m_document.commits.setCommits(snapshot.commits);
}

} // namespace proofdeck
