#pragma once

#include "app/forge/forge.h"
#include "app/review/send/deliverymatch.h"
#include "app/review/services.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

/// Judges the topic as it is just before sending.
using Precondition = std::function<Result<>(const Topic &, const Discussion &)>;

/// Posts a review or a comment exactly once. The caller fills in `payload`, `source` and `fingerprint`, and `sender`
/// if it must be a certain one.
///
/// In order: waits for other senders on this topic, looks for earlier attempts, checks `precondition`, records the
/// attempt, sends, and reads back. Only what was read back leaves the draft.
Task<Receipt> deliver(Services services, ForgePtr forge, TopicRef ref, Delivery delivery, Precondition precondition);

struct Settlement
{
    /// Posts whose outcome was unknown, and that turned out to have arrived. They have left the draft.
    qsizetype recovered = 0;
    /// What else was put right, or could not be, in sentences.
    QStringList notices;
    /// The forge is no longer as the snapshot shows it.
    bool needsReload = false;
};

/// Looks on the forge for the posts whose outcome is unknown, the agent's too. Makes no request while one is being
/// sent, or for one that was looked for before and that `snapshot` still lacks.
Task<Settlement> settleDeliveries(Services services, ForgePtr forge, SnapshotPtr snapshot);

} // namespace proofdeck
