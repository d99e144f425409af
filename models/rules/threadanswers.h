#pragma once

#include "models/diff/authorchange.h"
#include "models/diff/diff.h"
#include "models/domain/run.h"

namespace proofdeck {

/// What a run makes of one thread, for the person who approves it.
struct ThreadAnswer
{
    OpenThread thread;
    /// Of the proposal that answers it. Empty if none does.
    QString key;
    /// The hunks of the run's changes that lie at the thread's lines.
    QList<AuthorChange::Line> change;
    ProposedReply::Outcome outcome = ProposedReply::Outcome::None;

    /// What a person should look into, in a sentence. Usually empty.
    [[nodiscard]] QString doubt() const;
};

/// For each thread that the run answers or was to answer. `changes` is its parsed patch.
[[nodiscard]] QList<ThreadAnswer> threadAnswers(const Run &run, const Diff &changes);

} // namespace proofdeck
