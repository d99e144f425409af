#pragma once

#include "app/desktop/topicdocument.h"
#include "app/review/open.h"

namespace proofdeck {

class DraftKeeper;

/// Loads and refreshes a document. A new load ends the one before, so a late result never replaces a newer one.
class TopicLoader : public QObject
{
    Q_OBJECT

public:
    using Callback = std::function<void(const Result<OpenTopic> &)>;

    TopicLoader(TopicDocument &document, const DraftKeeper &drafts);
    ~TopicLoader() override;

    [[nodiscard]] bool isLoading() const { return m_receiver != nullptr; }

    /// The running or last load is one that nobody asked for.
    [[nodiscard]] bool isQuiet() const { return m_isQuiet; }

    /// Calls `done`, unless `receiver` is gone, once a load that began no earlier than now has ended.
    /// The first one shows what is cached before it asks.
    void load(QObject *receiver = nullptr, Callback done = {});
    /// In the background, unless a load is running. It stays on the head that is shown.
    void refreshQuietly();

signals:
    void started();
    /// During the first load, ahead of the rest.
    void topicArrived(const proofdeck::Topic &topic);
    /// Before the hub gets it.
    void snapshotArrived();
    /// `previous` is null after the first load.
    void loaded(const proofdeck::OpenTopic &opened, const proofdeck::SnapshotPtr &previous);
    void failed(const proofdeck::Error &error);

private:
    void start(bool isQuiet);
    void stop();
    [[nodiscard]] LoadProgress progress();
    void finish(const Result<OpenTopic> &opened);
    void apply(const OpenTopic &opened);

    TopicDocument &m_document;
    const DraftKeeper &m_drafts;
    /// Stands for the running load: its results are delivered only while this lives.
    std::unique_ptr<QObject> m_receiver;
    ForgePtr m_forge;
    bool m_isQuiet = false;
    QList<std::pair<QPointer<QObject>, Callback>> m_waiting;
};

} // namespace proofdeck
