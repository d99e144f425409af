#include "app/source/topicsource.h"

#include "app/review/account/accounts.h"
#include "app/review/load/compare.h"
#include "app/review/load/readingclone.h"
#include "app/review/load/topiccache.h"

namespace proofdeck {

namespace {

FileStore filesThrough(const ForgeReader &reader, const Services &services, const RepoRef &repo)
{
    const auto fetch = [=](const QString &commit, const QString &path) {
        return reader.read<QByteArray>([=](const ForgePtr &forge) { return forge->files().file(repo, commit, path); });
    };
    const auto findClone = [=] { return findCachedClone(services.network, cacheOf(services, repo.server), repo); };
    return FileStore(fetch, findClone);
}

/// Replies would hold up the first frame, and so would a server on this machine. The wait is spent connecting.
Task<OpenReview> openAfter(LifetimePtr beforePaint, ForgePtr forge, std::function<Task<OpenReview>()> open)
{
    constexpr std::chrono::milliseconds longestWait(100);
    if (beforePaint && !beforePaint->isClosed()) {
        forge->connectAhead();
        std::ignore = co_await sleepFor(beforePaint, longestWait);
    }
    co_return co_await open();
}

} // namespace

TopicSource::TopicSource(Services services, TopicRef ref)
    : m_services(std::move(services))
    , m_ref(std::move(ref))
    , m_fileReader(m_services, m_ref.repo.server)
    , m_files(filesThrough(m_fileReader, m_services, m_ref.repo))
{
}

TopicSource::~TopicSource()
{
    TopicSource::cancelOpening();
    m_fileReader.cancel();
}

Task<OpenReview> TopicSource::open(const Request &request)
{
    cancelOpening();
    Services connecting = m_services;
    connecting.isBackground = request.isQuiet;
    LoadProgress progress = request.progress;
    EarlyReader early;
    if (progress.files) {
        m_preview = std::make_shared<DiffPreview>(progress.files);
        progress.files = std::bind_front(&DiffPreview::continueWith, m_preview);
        early = [preview = m_preview, ref = m_ref](const ForgePtr &forge) { DiffPreview::fetch(preview, forge, ref); };
    }
    const ForgeReader reader(connecting, m_ref.repo.server, early);
    m_opening = reader;

    const OnPush onPush = request.isQuiet ? OnPush::Stay : OnPush::Follow;
    auto opening = reader.read<OpenReview>([=, services = m_services, ref = m_ref](const ForgePtr &forge) {
        return openAfter(request.beforePaint, forge,
                         [=] { return openTopic(services, forge, ref, request.previous, progress, onPush); });
    });
    if (!m_preview)
        return opening;
    return mapped(std::move(opening), std::bind_front(&DiffPreview::adoptedBy, m_preview));
}

void TopicSource::cancelOpening()
{
    if (const auto opening = std::exchange(m_opening, std::nullopt))
        opening->cancel();
    if (const auto preview = std::exchange(m_preview, nullptr))
        preview->stop();
}

QFuture<std::optional<OpenReview>> TopicSource::readCached() const
{
    if (!isCached(m_services, m_ref))
        return {};
    return readCachedTopic(m_services, m_ref);
}

std::optional<CachedOpening> TopicSource::cachedOpening() const
{
    return proofdeck::cachedOpening(m_services, m_ref);
}

Task<Comparison> TopicSource::compare(const SnapshotPtr &snapshot, const DiffScope &scope)
{
    return compareVersions(m_services, snapshot->topic, scope);
}

std::optional<CodeStore> TopicSource::code(const ReviewSnapshot &snapshot) const
{
    return snapshot.topic.pull ? std::optional(codeOfTopic(m_services, snapshot.topic)) : std::nullopt;
}

Task<QByteArray> TopicSource::largeFile(const QString &commit, const QString &path)
{
    return m_fileReader.read<QByteArray>(
        [=, repo = m_ref.repo](const ForgePtr &forge) { return forge->files().largeFile(repo, commit, path); });
}

std::optional<ReadingPlan> TopicSource::keptReadingPlan(const Topic &topic) const
{
    return cachedReadingPlan(m_services, topic);
}

void TopicSource::keepReadingPlan(const ReviewSnapshot &snapshot, const ReadingPlan &plan) const
{
    cacheReadingPlan(m_services, snapshot, plan);
}

} // namespace proofdeck
