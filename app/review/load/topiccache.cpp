#include "app/review/load/topiccache.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/store/draftstore.h"
#include "app/system/threadpool.h"
#include "models/diff/placement.h"

#include <QtConcurrentRun>

namespace proofdeck {

namespace {

QString diffCacheKey(const Topic &topic)
{
    return QStringList{u"diff"_s, topic.ref.key(), topic.revision().mergeBase, topic.revision().head}.join(u' ');
}

QString openingCacheKey(const TopicRef &ref)
{
    return "opening "_L1 + ref.key();
}

/// Enough to fill a screen, or none if that is not much quicker to read than all of them.
QList<FilePtr> openingFiles(const QList<FilePtr> &all)
{
    constexpr size_t linesOfScreen = 300;
    constexpr size_t linesWorthIt = 10'000;
    QList<FilePtr> files;
    size_t first = 0;
    size_t rest = 0;
    for (const FilePtr &file : all) {
        const bool isFirst = first < linesOfScreen;
        if (isFirst)
            files.append(file);
        (isFirst ? first : rest) += file->lines.size() + 1;
    }
    return rest > std::max(linesWorthIt, 10 * first) ? files : QList<FilePtr>();
}

QString planCacheKey(const Topic &topic)
{
    return "order of "_L1 + diffCacheKey(topic);
}

void cacheOpening(const DiskCache &cache, const ReviewSnapshot &snapshot, const QStringList &order)
{
    if (const CachedOpening opening{snapshot.topic, openingFiles(inOrder(snapshot.diff.files(), order))};
        !opening.files.isEmpty() || cache.has(openingCacheKey(snapshot.topic.ref)))
        cache.put(openingCacheKey(snapshot.topic.ref), [opening] { return encodeForCache(opening); });
}

std::optional<OpenReview> decodeTopic(const DiskCache &cache, const TopicRef &ref)
{
    auto cached = decodeFromCache<CachedTopic>(cache.get(ref.key()));
    if (!cached)
        return std::nullopt;
    ReviewSnapshot &snapshot = cached->snapshot;
    const auto diff =
        snapshot.diff.isWhole() ? decodeFromCache<Diff>(cache.get(diffCacheKey(snapshot.topic))) : snapshot.diff;
    if (!diff)
        return std::nullopt;
    snapshot.diff = *diff;
    snapshot.isCached = true;
    return OpenReview{std::make_shared<ReviewSnapshot>(std::move(snapshot)), {}, cached->placements};
}

} // namespace

void cacheTopic(const Services &services, const ReviewSnapshot &snapshot, const DraftPlacements &placements)
{
    const DiskCache cache = cacheOf(services, snapshot.topic.ref.repo.server);
    CachedTopic cached{snapshot, placements};
    const Diff diff = std::exchange(cached.snapshot.diff, {});
    // One with gaps is kept in the topic's own entry, so that a whole one can take its place.
    if (!diff.isWhole())
        cached.snapshot.diff = diff;
    else if (!cache.has(diffCacheKey(snapshot.topic)))
        cache.put(diffCacheKey(snapshot.topic), [diff] { return encodeForCache(diff); });
    cache.put(snapshot.topic.ref.key(), [cached] { return encodeForCache(cached); });
    cacheOpening(cache, snapshot, cachedReadingPlan(services, snapshot.topic).value_or(ReadingPlan()).order);
}

void cacheReadingPlan(const Services &services, const ReviewSnapshot &snapshot, const ReadingPlan &plan)
{
    const DiskCache cache = cacheOf(services, snapshot.topic.ref.repo.server);
    cache.put(planCacheKey(snapshot.topic), [plan] { return encodeForCache(plan); });
    cacheOpening(cache, snapshot, plan.order);
}

std::optional<ReadingPlan> cachedReadingPlan(const Services &services, const Topic &topic)
{
    return decodeFromCache<ReadingPlan>(cacheOf(services, topic.ref.repo.server).get(planCacheKey(topic)));
}

bool isCached(const Services &services, const TopicRef &ref)
{
    return cacheOf(services, ref.repo.server).has(ref.key());
}

size_t cachedTopicStamp(const Services &services, const TopicRef &ref)
{
    return qHash(cacheOf(services, ref.repo.server).get(ref.key()).value_or(QByteArray()));
}

QFuture<std::optional<OpenReview>> readCachedTopic(const Services &services, const TopicRef &ref)
{
    return QtConcurrent::run(decodeTopic, cacheOf(services, ref.repo.server), ref);
}

Task<SnapshotPtr> recallSnapshot(const Services &services, const TopicRef &ref)
{
    return runOnThreadPool(services.network, [cache = cacheOf(services, ref.repo.server), ref] {
        return decodeTopic(cache, ref).value_or(OpenReview()).snapshot;
    });
}

std::optional<CachedOpening> cachedOpening(const Services &services, const TopicRef &ref)
{
    const auto opening = decodeFromCache<CachedOpening>(cacheOf(services, ref.repo.server).get(openingCacheKey(ref)));
    return opening && !opening->files.isEmpty() ? opening : std::nullopt;
}

std::optional<OpenReview> withStoredDraft(const Services &services, std::optional<OpenReview> cached)
{
    const auto draft = cached ? draftStore(services, cached->snapshot->topic.ref).load() : ReviewDraft();
    if (!cached || !draft)
        return std::nullopt;
    cached->draft = *draft;
    for (const DraftComment &comment : draft->comments) {
        if (const auto placed =
                placeWithoutFiles(cached->snapshot->diff, cached->snapshot->topic.revision(), comment.anchor))
            cached->placements.insert(comment.id, *placed);
    }
    return cached;
}

std::optional<Topic> cachedTopic(const Services &services, const TopicRef &ref)
{
    const auto cached = decodeFromCache<CachedTopic>(cacheOf(services, ref.repo.server).get(ref.key()));
    return cached ? std::optional(cached->snapshot.topic) : std::nullopt;
}

Task<OpenReview> openOrRecall(Services services, ForgePtr forge, TopicRef ref)
{
    auto cached = withStoredDraft(services, decodeTopic(cacheOf(services, ref.repo.server), ref));
    const auto opened = co_await openTopic(services, forge, ref, cached ? cached->snapshot : nullptr);
    if (opened || !cached || !opened.error().isOutage())
        co_return opened;
    const auto snapshot = std::make_shared<ReviewSnapshot>(*cached->snapshot);
    snapshot->warnings.prepend(
        {opened.error().kind,
         Tr::tr("%1 This is from the cache, as of %2.")
             .arg(opened.error().message, snapshot->fetched.toLocalTime().toString(Qt::ISODate))});
    if (!snapshot->newerHead.isEmpty())
        snapshot->warnings.first().advice = Tr::tr("It lacks the push of %1.").arg(shortCommit(snapshot->newerHead));
    else if (snapshot->isBehind())
        snapshot->warnings.first().advice = Tr::tr("Its base has changed since.");
    cached->snapshot = snapshot;
    co_return *cached;
}

} // namespace proofdeck
