#include "app/review/load/fetchahead.h"

#include "app/code/attributes.h"
#include "app/code/orderfiles.h"
#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/topiccache.h"
#include "app/review/place.h"

namespace proofdeck {

namespace {

constexpr qsizetype mostFetchedAhead = 10;
constexpr qint64 sharesOfCache = 64;

/// The cache has such an entry once that state of a pull request has been dealt with. It is empty if that was too
/// large.
QString aheadKey(const Topic &listed)
{
    const auto [mergeBase, head] = listed.revision();
    return QStringList{u"ahead"_s, listed.ref.key(), listed.stamp, mergeBase, head}.join(u' ');
}

/// With the places of the draft and the reading order, so that nothing moves once it is shown.
Task<> cacheAhead(Services services, LifetimePtr lifetime, ForgePtr forge, TopicRef ref)
{
    const DiskCache cache = cacheOf(services, ref.repo.server);
    const size_t stampBefore = cachedTopicStamp(services, ref);
    const auto previous = co_await recallSnapshot(services, ref);
    if (!previous)
        co_return failure(previous);
    const auto snapshot =
        co_await loadSnapshot(forge, ref, *previous, {}, OnPush::Follow, cache.limit() / sharesOfCache);
    if (!snapshot)
        co_return failure(snapshot);

    const FileStore files = forgeFiles(forge, ref.repo);
    const auto draft = draftStore(services, ref).load();
    if (!draft)
        co_return failure(draft);
    const auto placements = co_await placeDraft(files, *snapshot, *draft);
    if (!placements)
        co_return failure(placements);
    const Topic &topic = (*snapshot)->topic;
    const Diff &diff = (*snapshot)->diff;
    const auto marks = co_await readGeneratedMarks(lifetime, files, topic.revision().head, pathsOf(diff.files()), 1);
    if (!marks)
        co_return failure(marks);
    const auto plan = co_await orderFiles(Lifetime::inBackground(*lifetime), diff, *marks);

    // Meanwhile, the reviewer may have opened it, or somebody else may have signed in.
    if (cachedTopicStamp(services, ref) != stampBefore || lifetime->isClosed()
        || !cache.isSamePart(cacheOf(services, ref.repo.server)))
        co_return cancelled();
    cacheTopic(services, **snapshot, *placements);
    if (plan && !cachedReadingPlan(services, topic))
        cacheReadingPlan(services, **snapshot, *plan);
    co_return Result<>();
}

} // namespace

QCoro::Task<int> fetchAhead(Services services, LifetimePtr lifetime, QList<InboxEntry> entries,
                            std::function<bool()> isAllowed)
{
    services.isBackground = true;
    entries.removeIf([](const InboxEntry &entry) {
        return entry.section != InboxEntry::Section::ToReview || !entry.listed.topic.pull;
    });
    int fetched = 0;
    QSet<QUrl> givenUp;
    for (const InboxEntry &entry : entries.mid(0, mostFetchedAhead)) {
        const Topic &listed = entry.listed.topic;
        const QUrl &server = listed.ref.repo.server;
        const DiskCache cache = cacheOf(services, server);
        const auto earlier = cache.get(aheadKey(listed));
        if (givenUp.contains(server) || (earlier && (earlier->isEmpty() || isCached(services, listed.ref))))
            continue;
        if (lifetime->isClosed() || !isAllowed())
            break;

        const ForgeReader reader(services, server);
        const QObject whileReading;
        QObject::connect(lifetime.get(), &Lifetime::closing, &whileReading, [reader] { reader.cancel(); });
        const auto read = [&](const ForgePtr &forge) { return cacheAhead(services, lifetime, forge, listed.ref); };
        const auto cached = co_await reader.read<void>(read);
        fetched += cached ? 1 : 0;
        if (cached || cached.error().kind == Error::Kind::TooLarge)
            cache.put(aheadKey(listed), [isKept = cached.has_value()] { return QByteArray(isKept ? "cached" : ""); });
        else if (cached.error().isOutage() || cached.error().kind == Error::Kind::RateLimited)
            givenUp.insert(server);
    }
    co_return fetched;
}

} // namespace proofdeck
