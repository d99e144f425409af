#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/result.h"

// What the reading tools answer. As in a seed, other people's text is fenced.

namespace proofdeck {

[[nodiscard]] QString topicText(const ReviewSnapshot &snapshot);
[[nodiscard]] QString threadsText(const ReviewSnapshot &snapshot);
[[nodiscard]] QString checksText(const ReviewSnapshot &snapshot);
[[nodiscard]] QString searchText(const QList<ListedTopic> &found, int ownNumber);
/// All files, or the one at `path`.
[[nodiscard]] Result<QString> diffText(const Diff &diff, const QString &path);
/// “The pull request changes a.txt, b.txt.”
[[nodiscard]] QString changedFilesText(const Diff &diff);

/// As much from `offset` on as agents take from a tool, and how to get the rest.
[[nodiscard]] QString pageOf(const QString &text, qsizetype offset);

} // namespace proofdeck
