#pragma once

#include "models/rules/seed.h"

namespace proofdeck {

// The threads of a pull request in a seed.

/// Those that are not resolved, and the one of the task's comment even if it is. That one comes first, then those that
/// the requester wrote in.
[[nodiscard]] QList<const Thread *> threadsForSeed(const ReviewSnapshot &snapshot, const SeedRequest &request,
                                                   const QString &requester);

/// A login, marked if it is an outsider's.
[[nodiscard]] QString authorInSeed(const User &author, const SeedRequest &request);
/// “`a.cpp`, new line 7”
[[nodiscard]] QString placeInSeed(const Thread &thread);

/// The hunk around the thread's line, or the lines that it was written on if the diff no longer shows them.
[[nodiscard]] QString codeOfThread(const Diff &diff, const Thread &thread, int linesBefore, int linesAfter,
                                   qsizetype limit);

/// With its heading. Empty without threads. It fills in `seed.threads`.
[[nodiscard]] QString quoteThreads(Seed &seed, const ReviewSnapshot &snapshot, const SeedRequest &request,
                                   const QList<const Thread *> &threads);

} // namespace proofdeck
