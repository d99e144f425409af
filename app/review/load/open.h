#pragma once

#include "app/review/load/snapshotload.h"
#include "app/review/services.h"
#include "models/diff/versions.h"

namespace proofdeck {

struct OpenReview
{
    SnapshotPtr snapshot;
    ReviewDraft draft;
    DraftPlacements placements;
    /// Posts whose outcome was unknown, and that turned out to have arrived.
    qsizetype recovered = 0;
    /// Texts whose thread or comment is gone, and that were moved to the conversation's slot.
    qsizetype rescued = 0;
    /// What else the reviewer must know of their earlier posts, in sentences.
    QStringList notices;
    /// From a source that keeps the comparison that is shown up to date: what takes its place.
    std::optional<Comparison> comparison;
};

/// A snapshot with the stored draft placed on it, after settling any post whose outcome was unknown. It is cached.
Task<OpenReview> openTopic(Services services, ForgePtr forge, TopicRef ref, SnapshotPtr previous = {},
                           LoadProgress progress = {}, OnPush onPush = OnPush::Follow);

/// The same without settling, for a caller that is about to send: it must learn itself whether that arrived before.
Task<OpenReview> openForSending(Services services, ForgePtr forge, TopicRef ref);

} // namespace proofdeck
