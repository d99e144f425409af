#pragma once

#include "app/review/services.h"
#include "models/domain/inbox.h"

namespace proofdeck {

/// Gets the lists before their checks, and before the pull requests that were pushed to since the user's review.
using InboxProgress = std::function<void(const Inbox &)>;

/// Over all accounts, without the drafts. A server that fails keeps its entries from last time, and is named under
/// `problems`.
QCoro::Task<Inbox> loadInbox(Services services, InboxProgress progress = {});
/// As it was last loaded. Makes no request.
[[nodiscard]] Inbox cachedInbox(const Services &services);
/// With an entry for each review in the outbox and each topic that has unsent text, and sorted. Makes no request.
[[nodiscard]] Inbox withDrafts(const Services &services, Inbox inbox);

/// Its open pull requests and issues.
Task<Inbox> loadRepositoryInbox(Services services, RepoRef repo, InboxProgress progress = {});

} // namespace proofdeck
