#pragma once

#include "app/review/load/diffpreview.h"
#include "app/review/load/forgereader.h"
#include "app/source/changesource.h"

namespace proofdeck {

/// A pull request on a forge, or an issue, whose diff is empty.
class TopicSource : public ChangeSource
{
public:
    TopicSource(Services services, TopicRef ref);
    ~TopicSource() override;

    Traits traits() const override { return {.opensInBackground = true, .hasHistory = true}; }
    Task<OpenReview> open(const Request &request) override;
    void cancelOpening() override;
    QFuture<std::optional<OpenReview>> readCached() const override;
    std::optional<CachedOpening> cachedOpening() const override;
    Task<Comparison> compare(const SnapshotPtr &snapshot, const DiffScope &scope) override;
    std::optional<FileStore> files() const override { return m_files; }
    std::optional<CodeStore> code(const ReviewSnapshot &snapshot) const override;
    Task<QByteArray> largeFile(const QString &commit, const QString &path) override;
    std::optional<ReadingPlan> keptReadingPlan(const Topic &topic) const override;
    void keepReadingPlan(const ReviewSnapshot &snapshot, const ReadingPlan &plan) const override;

private:
    Services m_services;
    TopicRef m_ref;
    std::optional<ForgeReader> m_opening;
    std::shared_ptr<DiffPreview> m_preview;
    ForgeReader m_fileReader;
    FileStore m_files;
};

} // namespace proofdeck
