#pragma once

#include "app/code/codestore.h"
#include "app/git/filestore.h"
#include "app/review/load/snapshotload.h"
#include "app/review/services.h"
#include "models/diff/versions.h"

namespace proofdeck {

// Reading a checkout for review. None of it needs an account or the network, or changes anything there.

/// The checkout that holds the folder `path`, on the branch that it has now.
[[nodiscard]] Result<Checkout> findCheckout(const QString &path, const QString &base = {});

/// All that the branch has changed since it left its base, with its rounds as threads. The files of `previous` are
/// reused where they are the same. Fails as `HeadMoved` if the folder is now on another branch.
Task<SnapshotPtr> loadCheckout(Services services, Checkout checkout, SnapshotPtr previous = {},
                               FileProgress progress = {});
Task<Comparison> compareInCheckout(Services services, SnapshotPtr snapshot, DiffScope scope);

/// Where its versions are, once it has been loaded.
[[nodiscard]] Clone versionStoreOf(const Services &services, const Checkout &checkout);
[[nodiscard]] FileStore filesOfCheckout(const Services &services, const Checkout &checkout);
[[nodiscard]] CodeStore codeOfCheckout(const Services &services, const Checkout &checkout);

} // namespace proofdeck
