#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "app/store/draftstore.h"
#include "app/store/topicindex.h"

// Finds what the store holds for the person who is signed in, under whichever name a topic has.

namespace proofdeck {

/// Who is signed in to `server`, in lower case. Empty for nobody, and for a token from the environment that the server
/// has yet to name.
[[nodiscard]] Result<QString> signedInLogin(const Services &services, const QUrl &server);

/// The key of the user's rows on a review, whatever the role of `services`. A topic's rows belong to an account, and
/// a `login` overrides who is signed in.
[[nodiscard]] Result<QString> ownKey(const Services &services, const ReviewId &id, const QString &login = {});
[[nodiscard]] DraftStore draftStore(const Services &services, const ReviewId &id);

/// The topics on which the user has rows in any of `tables`.
[[nodiscard]] Result<QList<StoredTopic>> ownTopicsIn(const Services &services, const QStringList &tables);

/// Records whose token the environment gave. `viewer` comes from a forge that `services` connected to `server`.
Result<> noteViewer(const Services &services, const QUrl &server, const User &viewer);
/// Asks for that, unless it is known.
Task<> identifyViewer(Services services);

/// Call it once a topic is loaded, and before its rows are read. It finds those that were stored under the name that
/// the repository had before it was renamed or transferred.
Task<> recognizeTopic(Services services, ForgePtr forge, Topic topic, User viewer);

} // namespace proofdeck
