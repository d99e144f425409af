#pragma once

#include "app/desktop/review/topicdocument.h"
#include "app/review/load/open.h"

#include <QFuture>

namespace proofdeck {

class DraftController;

/// Loads and refreshes a document. A new load ends the one before, so a late result never replaces a newer one.
class TopicLoader : public QObject
{
    Q_OBJECT

public:
    using Callback = std::function<void(const Result<OpenTopic> &)>;

    /// Starts the first load, or reading the cache, so that either goes on while the views are built.
    TopicLoader(TopicDocument &document, const DraftController &drafts);
    ~TopicLoader() override;

    [[nodiscard]] bool isLoading() const { return m_receiver != nullptr; }

    /// The running or last load is one that nobody asked for.
    [[nodiscard]] bool isQuiet() const { return m_isQuiet; }

    /// Calls `done`, unless `receiver` is gone, once a load that began no earlier than now has ended.
    void load(QObject *receiver = nullptr, Callback done = {});
    /// Lets the views follow the first load, and shows what the cache has ready.
    void begin();
    /// The views have been painted. Only then does the rest of the cache follow, and the refresh.
    void notePaint();
    /// In the background, unless a load is running. It stays on the head that is shown.
    void refreshQuietly();

signals:
    void started();
    /// During the first load, ahead of all but the first files.
    void topicArrived(const proofdeck::Topic &topic);
    /// Before the hub gets it.
    void snapshotArrived();
    /// `previous` is null after the first load.
    void loaded(const proofdeck::OpenTopic &opened, const proofdeck::SnapshotPtr &previous);
    void failed(const proofdeck::Error &error);

private:
    bool showCached();
    void start(bool isQuiet);
    void stop();
    [[nodiscard]] LoadProgress progress();
    void finish(Result<OpenTopic> opened);
    void apply(const OpenTopic &opened);

    TopicDocument &m_document;
    const DraftController &m_drafts;
    /// Stands for the running load: its results are delivered only while this lives.
    std::unique_ptr<QObject> m_receiver;
    ForgePtr m_forge;
    QFuture<std::optional<OpenTopic>> m_cached;
    bool m_isQuiet = false;
    bool m_wasTypedMeanwhile = false;
    /// Of a load whose result was not shown.
    QStringList m_notices;
    bool m_awaitsPaint = false;
    QList<std::pair<QPointer<QObject>, Callback>> m_waiting;
};

} // namespace proofdeck
