#pragma once

#include "app/review/services.h"

namespace proofdeck {

/// Removes what `account` could read on its server from the store, the cache and the clones, so that it cannot be found
/// in their files. What the account's owner wrote and has not sent stays, and so do their marks.
///
/// Changes of the agent that wait for approval are unsent work too, and keep their patch and their clone. Gives the
/// ids of those runs.
Result<QList<qint64>> removeOthersText(const Services &services, const Account &account);

} // namespace proofdeck
