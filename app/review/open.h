#pragma once

#include "app/forge/forge.h"
#include "app/review/diffload.h"
#include "app/review/services.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

/// Parts of a snapshot, as they arrive. They are provisional: a push during the load makes it start again, silently.
struct LoadProgress
{
    std::function<void(const Topic &)> topic;
    /// They can come before the topic.
    FileProgress files;
};

/// What a load does about a push since the previous snapshot.
enum class OnPush {
    Follow,
    /// Keeps that snapshot's diff, places what was said since on it, and names the `newerHead`.
    Stay,
};

/// Reads a pull request or an issue whole. The diff of `previous` is reused if the revision is the same.
Task<SnapshotPtr> loadSnapshot(ForgePtr forge, TopicRef ref, SnapshotPtr previous = {}, LoadProgress progress = {},
                               OnPush onPush = OnPush::Follow);

struct OpenTopic
{
    SnapshotPtr snapshot;
    ReviewDraft draft;
    DraftPlacements placements;
    /// Posts whose outcome was unknown, and that turned out to have arrived.
    qsizetype recovered = 0;
    /// Texts whose thread or comment is gone, and that were moved to the conversation's slot.
    qsizetype rescued = 0;
};

/// A snapshot with the stored draft placed on it, after settling any post whose outcome was unknown. It is cached.
Task<OpenTopic> openTopic(Services services, ForgePtr forge, TopicRef ref, SnapshotPtr previous = {},
                          LoadProgress progress = {}, OnPush onPush = OnPush::Follow);

/// The same without settling, for a caller that is about to send: it must learn itself whether that arrived before.
Task<OpenTopic> openForSending(Services services, ForgePtr forge, TopicRef ref);

[[nodiscard]] Result<Diff> openPatch(const PatchFile &patch);

/// A file that a person named, or standard input for `-`.
[[nodiscard]] Result<QByteArray> readInputFile(const QString &path, int mostMebibytes = 64);

} // namespace proofdeck
