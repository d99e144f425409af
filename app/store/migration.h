#pragma once

#include "app/store/database.h"

namespace proofdeck {

/// The format that this program writes. A store's own is SQLite's `user_version`.
[[nodiscard]] int currentStoreFormat();

/// Takes a store from `format` to the current one. Call it in a transaction. All that Proofdeck knows of earlier
/// formats is here and in `schema.h`.
Result<> migrateStore(Database &database, int format);

/// The part of the step to format 4 that SQL cannot do. Format 3 did not keep what an edited seed began as, so this
/// records the lines of it that other people wrote.
Result<> addSeedOriginals(Database &database);

} // namespace proofdeck
