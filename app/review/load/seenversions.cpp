#include "app/review/load/seenversions.h"

#include "app/review/account/ownership.h"
#include "app/store/progressstore.h"

#include <algorithm>

namespace proofdeck {

Result<QList<Version>> seenVersions(const Services &services, const ReviewId &id)
{
    const auto stored = ProgressStore(services.database, ownKey(services, id)).seenVersions();
    if (!stored)
        return failure(stored);
    QList<Version> versions;
    for (const SeenVersion &seen : *stored)
        versions.append({seen.head, seen.time, {seen.branch, seen.mergeBase}});
    return versions;
}

Result<> noteSeen(const Services &services, const ReviewId &id, const ReviewSnapshot &snapshot)
{
    if (!snapshot.topic.pull)
        return {};
    const Version version = versionOf(snapshot);
    const SeenVersion seen{version.base.branch, version.base.mergeBase, version.head, version.time};
    const ProgressStore store(services.database, ownKey(services, id));
    // In a checkout, each save of a file makes a version.
    return snapshot.local ? store.noteOnlyVersion(seen) : store.noteVersion(seen);
}

Result<> requireSeen(const Services &services, const ReviewSnapshot &snapshot)
{
    const auto seen = seenVersions(services, snapshot.id());
    if (!seen)
        return failure(seen);
    const auto isShown = [&](const Version &version) { return showsVersion(snapshot, version); };
    if (seen->isEmpty() || std::ranges::any_of(*seen, isShown))
        return {};

    const Version current = versionOf(snapshot);
    const QString label = snapshot.id().label();
    if (snapshot.local)
        return failure(Error::Kind::HeadMoved, Tr::tr("The files in %1 have changed since you saw them.").arg(label),
                       Tr::tr("Look at them as they are now, and try again."));
    const bool wasHeadSeen = std::ranges::count(*seen, current.head, &Version::head) > 0;
    return failure(Error::Kind::HeadMoved,
                   wasHeadSeen
                       ? Tr::tr("The base of %1 has changed since you saw it, so its changes against %2 are not "
                                "the ones that you saw.")
                             .arg(label, current.base.branch)
                       : Tr::tr("%1 has moved on from %2, which you saw, to %3.")
                             .arg(label, shortCommit(seen->last().head), shortCommit(current.head)),
                   Tr::tr("Look at it as it is now, and try again."));
}

} // namespace proofdeck
