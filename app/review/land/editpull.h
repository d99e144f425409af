#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"

namespace proofdeck {

/// Gives the pull request once it is seen to be so. Repeating an edit does no harm, so none is recorded. Fails as
/// `Conflict` if it would replace a title or a description other than that of `seen`.
Task<Topic> editPull(Services services, Topic seen, PullEdit edit);

/// Merges the base into the branch, and gives the new head.
Task<QString> updateBranch(Services services, Topic seen);

/// Fails as `HeadMoved` unless `now` has that head.
[[nodiscard]] Result<> requireHead(const Topic &now, const QString &head);

/// The pull request, once `isThere` holds for it. Absent if that takes more than some seconds.
Task<std::optional<Topic>> awaitTopic(Services services, ForgePtr forge, TopicRef ref,
                                      std::function<bool(const Topic &)> isThere);

/// The request may have been carried out all the same.
[[nodiscard]] bool mayHaveActed(const Error &error);

} // namespace proofdeck
