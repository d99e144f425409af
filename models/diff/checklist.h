#pragma once

#include "models/diff/authorchange.h"

namespace proofdeck {

/// One thread, as a reviewer checks whether it was addressed.
struct ChecklistItem
{
    qint64 threadId = 0;
    AuthorChange change;
    /// Somebody other than who began it has the last word.
    bool isAnswered = false;
    bool isDone = false;

    bool operator==(const ChecklistItem &) const = default;
};

/// By the id of the thread: its `answersOf` when the user marked it as done.
using DoneMarks = QHash<qint64, QString>;

/// Differs once somebody other than `viewer` has written in the thread.
[[nodiscard]] QString answersOf(const Thread &thread, const User &viewer);

/// Resolved on the forge, or marked and not answered since.
[[nodiscard]] bool isDone(const Thread &thread, const DoneMarks &marks, const User &viewer);

/// What nobody has acted on comes first, and what is done last. Threads without a change are left out.
[[nodiscard]] QList<ChecklistItem> checklistOf(const QList<Thread> &threads, const QHash<qint64, AuthorChange> &changes,
                                               const DoneMarks &marks, const User &viewer);

} // namespace proofdeck
