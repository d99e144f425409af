#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "app/store/accountstore.h"

namespace proofdeck {

/// The environment's account first, then the stored ones.
[[nodiscard]] Result<QList<Account>> listAccounts(const Services &services);

/// Makes no request. True also if the accounts cannot be read, so that connecting fails and nobody else's is used.
[[nodiscard]] bool hasAccount(const Services &services, const QUrl &server);

/// What was fetched from `server` by the account that is signed in there now, or by nobody. Reads no keychain.
[[nodiscard]] DiskCache cacheOf(const Services &services, const QUrl &server);
[[nodiscard]] DiskCache cacheOf(const Services &services, const Account &account);

/// A repository's link, or `owner/name` when one account fits.
[[nodiscard]] Result<RepoRef> resolveRepository(const Services &services, const QString &text);

/// For a read that should not wait until a new server has said what it is. It gets a forge of its own for each kind
/// that the server may be, and the reads of the wrong kinds fail.
using EarlyReader = std::function<void(const ForgePtr &)>;

/// With a token that is not stored, or with none.
Task<ForgePtr> connectWith(Services services, QUrl server, QString secret, EarlyReader early = {});

/// A forge of the caller's own: signed in if there is an account for `server`, else anonymous.
Task<ForgePtr> connectTo(Services services, QUrl server, EarlyReader early = {});

/// The same, but fails without an account.
Task<ForgePtr> connectSignedIn(Services services, QUrl server);

/// Checks the token and its scopes, then stores it. Fails as `NoKeychain` if `place` is a keychain that is not there.
/// With `TokenPlace::Gh` the token comes from `gh`, and stays there. Another person's account that it replaces is
/// signed out.
Task<Account> signIn(Services services, QUrl server, QString token, TokenPlace place);

/// Forgets the account, its token and what it could read. Gives what `removeOthersText` gives.
Task<QList<qint64>> signOut(Services services, Account account);

} // namespace proofdeck
