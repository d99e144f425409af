#pragma once

#include "app/store/draftstore.h"
#include "models/domain/run.h"

// An agent's review within a person's draft. The verdict stays the person's to choose.

namespace proofdeck {

[[nodiscard]] bool isWaitingReview(const Proposal &proposal);
/// Puts the review that waits among `proposals` into the draft, in place of the one that an earlier turn put there.
/// The caller holds a transaction.
Result<> moveReviewToDraft(const DraftStore &store, QList<Proposal> &proposals, const QString &agent);
/// Takes out what that put in, except what the person has changed since.
Result<> removeFromDraft(const DraftStore &store, const ProposedReview &review, const QString &agent);

} // namespace proofdeck
