#pragma once

#include "views/discussion/card.h"

namespace proofdeck {

/// The card for any entry of a `ConversationModel`.
[[nodiscard]] Card *makeConversationCard(CardContext &context, EntryId entry);

/// A pending review's summary and comments as plain text, a paragraph each.
[[nodiscard]] QString describePending(const PendingReview &pending);

} // namespace proofdeck
