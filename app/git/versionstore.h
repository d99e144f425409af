#pragma once

#include "app/git/checkout.h"
#include "app/git/clone.h"

namespace proofdeck {

// Our own repository for the versions of one checkout. It reads the checkout's objects, and writes only its own.

/// Where it is, for the checkout in `folder`.
[[nodiscard]] QString versionStoreFolder(const QString &dataFolder, const QString &folder);
/// Makes it, or brings it up to date with where the checkout's objects are.
[[nodiscard]] Result<Clone> openVersionStore(LifetimePtr lifetime, const QString &dataFolder,
                                             const CheckoutLocation &location);
/// Git touches an object of the checkout's when it is asked to write one like it. This git cannot see them.
[[nodiscard]] Git writingOnlyTo(const Clone &store, const Git &git);
/// The same for equal arguments. It takes the time of its first parent.
Task<QString> commitVersion(Clone store, QString tree, QStringList parents);
/// A commit without files, as the base of work that has none.
Task<QString> emptyCommit(Clone store);
/// Where the checkout's work left its base. Without a base that is its head, and it may be the `emptyCommit`.
Task<QString> findMergeBase(Clone store, CheckoutState state);
/// Those of the checkout's head since `mergeBase`, oldest first.
Task<QList<Commit>> listCommits(Clone store, CheckoutState state, QString mergeBase);
/// Copies what `head` adds to `mergeBase`, so that it outlasts a rebase and the user's garbage collection.
Task<> keepVersion(Clone store, Revision revision);
/// Of what is in no kept version, removes what is older than 30 days, and the oldest large files beyond 512 MiB. The
/// next version that is recorded writes again what it needs.
void pruneVersions(const QString &storeFolder);

} // namespace proofdeck
