#pragma once

#include "app/store/draftstore.h"
#include "models/domain/run.h"

// An agent's review within a person's draft. The verdict stays the person's to choose.

namespace proofdeck {

Result<> addToDraft(const DraftStore &store, const ProposedReview &review, const QString &agent);
/// Takes out what `addToDraft` put in, except what the person has changed since.
Result<> removeFromDraft(const DraftStore &store, const ProposedReview &review, const QString &agent);

} // namespace proofdeck
