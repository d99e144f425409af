#pragma once

#include "app/forge/forge.h"
#include "app/review/deliverymatch.h"
#include "app/review/services.h"

namespace proofdeck {

/// Judges the topic as it is just before sending.
using Precondition = std::function<Result<>(const Topic &, const Discussion &)>;

/// Posts a review or a comment exactly once. The caller fills in `payload`, `source` and `fingerprint`.
///
/// In order: waits for other senders on this topic, looks for earlier attempts, checks `precondition`, records the
/// attempt, sends, and reads back. Only what was read back leaves the draft.
Task<Receipt> deliver(Services services, ForgePtr forge, TopicRef ref, Delivery delivery, Precondition precondition);

/// Looks on the forge for the posts whose outcome is unknown, and gives how many had arrived. Those leave the draft.
/// Makes no request when there are none, or while one is being sent.
Task<qsizetype> settleDeliveries(Services services, ForgePtr forge, TopicRef ref);

} // namespace proofdeck
