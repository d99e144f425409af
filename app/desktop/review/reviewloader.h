#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "app/review/load/open.h"

#include <QFuture>

namespace proofdeck {

class DraftController;

/// Loads and refreshes a document. A new load ends the one before, so a late result never replaces a newer one.
class ReviewLoader : public QObject
{
    Q_OBJECT

public:
    using Callback = std::function<void(const Result<OpenReview> &)>;

    /// Starts reading the cache, or else a remote source's first load, so that either goes on while the views are
    /// built.
    ReviewLoader(ReviewDocument &document, const DraftController &drafts);
    ~ReviewLoader() override;

    [[nodiscard]] bool isLoading() const { return m_receiver != nullptr; }

    /// The running or last load is one that nobody asked for.
    [[nodiscard]] bool isQuiet() const { return m_isQuiet; }

    /// Calls `done`, unless `receiver` is gone, once a load that began no earlier than now has ended.
    void load(QObject *receiver = nullptr, Callback done = {});
    /// Lets the views follow the first load, and shows what the cache has ready.
    void begin();
    /// The views have been painted. Only then does the rest of the cache follow, and the refresh.
    void notePaint();
    /// In the background, unless a load is running. On a forge, it stays on the head that is shown.
    void refreshQuietly();
    /// The same, but as `load` it ends a running load and calls `done`. If that load was asked for, so is this one.
    void refreshQuietlyThen(QObject *receiver, Callback done);

signals:
    void started();
    /// During the first load, ahead of all but the first files.
    void topicArrived(const proofdeck::Topic &topic);
    /// The rows and the cards are about to take another snapshot.
    void aboutToApply();
    /// Before the cards get it.
    void snapshotArrived();
    /// `previous` is null after the first load.
    void loaded(const proofdeck::OpenReview &opened, const proofdeck::SnapshotPtr &previous);
    /// After `loaded`, when every controller has followed it.
    void settled(const proofdeck::OpenReview &opened, const proofdeck::SnapshotPtr &previous);
    void failed(const proofdeck::Error &error);

private:
    /// Unless that has begun, or a snapshot is shown. False if nothing is being read.
    bool startReadingCache();
    bool showCached();
    void start(bool isQuiet);
    void stop();
    [[nodiscard]] LoadProgress progress();
    void finish(Result<OpenReview> opened);
    void apply(const OpenReview &opened);
    void followLocalChange(const OpenReview &opened, const Revision &before);
    void showDiff(const Diff &diff);

    ReviewDocument &m_document;
    const DraftController &m_drafts;
    /// Stands for the running load: its results are delivered only while this lives.
    std::unique_ptr<QObject> m_receiver;
    /// Until it is shown, or a load starts.
    std::optional<CachedOpening> m_opening;
    QFuture<std::optional<OpenReview>> m_cached;
    bool m_isQuiet = false;
    /// What was shown when the running load began, if not all changes.
    std::optional<DiffScope> m_scopeAtStart;
    bool m_wasTypedMeanwhile = false;
    /// Of a load whose result was not shown.
    QStringList m_notices;
    bool m_awaitsPaint = false;
    LifetimePtr m_beforePaint;
    QList<std::pair<QPointer<QObject>, Callback>> m_waiting;
};

} // namespace proofdeck
