#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/job.h"

// Somebody with write access clears a run on the text that they read. An outsider must not swap it afterwards.

namespace proofdeck {

[[nodiscard]] QString openingPrint(const QString &title, const QString &body);
[[nodiscard]] TextPrints textPrintsOf(const Topic &topic, const Discussion &discussion);

/// One of `strangers` whose text is no longer what `job` was cleared on. Empty if there is none.
[[nodiscard]] QString whoSwappedText(const Job &job, const ReviewSnapshot &snapshot, const QStringList &strangers);

/// `fresh`, in which all that `cleared` already held reads as it did there.
[[nodiscard]] ReviewSnapshot withTextsOf(const ReviewSnapshot &cleared, ReviewSnapshot fresh);

} // namespace proofdeck
