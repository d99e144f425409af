#include "app/review/load/open.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/storeddraft.h"
#include "app/review/load/topiccache.h"
#include "app/review/place.h"
#include "app/review/send/delivery.h"
#include "app/store/draftstore.h"
#include "models/diff/placement.h"

namespace proofdeck {

namespace {

/// Fails if somebody else has signed in meanwhile, whose draft and cache it must not touch.
Task<SnapshotPtr> loadRecognized(Services services, ForgePtr forge, Task<SnapshotPtr> loading, QUrl server)
{
    const DiskCache cache = cacheOf(services, server);
    const auto snapshot = co_await loading;
    if (!snapshot)
        co_return snapshot;
    // What a load has lost by being cancelled is no gap of the server's, to be cached and shown next time.
    if (std::ranges::count((*snapshot)->warnings, Error::Kind::Cancelled, &Error::kind) > 0)
        co_return cancelled();
    if (!cache.isSamePart(cacheOf(services, server)))
        co_return failure(Error::Kind::Conflict, Tr::tr("The account changed while this was loading."),
                          Tr::tr("Try again."));
    if (const auto known = co_await recognizeTopic(services, forge, (*snapshot)->topic, (*snapshot)->viewer); !known)
        co_return failure(known);
    co_return snapshot;
}

} // namespace

Task<OpenReview> openTopic(Services services, ForgePtr forge, TopicRef ref, SnapshotPtr previous, LoadProgress progress,
                           OnPush onPush)
{
    const DiskCache cache = cacheOf(services, ref.repo.server);
    auto snapshot =
        co_await loadRecognized(services, forge, loadSnapshot(forge, ref, previous, progress, onPush), ref.repo.server);
    if (!snapshot)
        co_return failure(snapshot);

    auto settled = co_await settleDeliveries(services, forge, *snapshot);
    // The record stays, and is looked for again before anything is sent.
    if (!settled)
        settled = Settlement{
            .notices = {Tr::tr("Whether your last post arrived is still unknown. %1").arg(settled.error().message)}};
    if (settled->needsReload)
        snapshot =
            co_await loadRecognized(services, forge, loadSnapshot(forge, ref, *snapshot, {}, onPush), ref.repo.server);
    if (!snapshot)
        co_return failure(snapshot);

    auto opened = co_await placeStoredDraft(services, forgeFiles(forge, ref.repo), *snapshot);
    if (!opened)
        co_return opened;
    opened->recovered = settled->recovered;
    opened->notices = settled->notices;
    if (cache.isSamePart(cacheOf(services, ref.repo.server)))
        cacheTopic(services, *opened->snapshot, opened->placements);
    co_return opened;
}

Task<OpenReview> openForSending(Services services, ForgePtr forge, TopicRef ref)
{
    const auto snapshot = co_await loadRecognized(services, forge, loadSnapshot(forge, ref), ref.repo.server);
    if (!snapshot)
        co_return failure(snapshot);
    co_return co_await placeStoredDraft(services, forgeFiles(forge, ref.repo), *snapshot);
}

} // namespace proofdeck
