#pragma once

#include "app/automation/run/turnfolder.h"

namespace proofdeck {

struct TurnResult
{
    QList<Proposal> proposals;
    QByteArray patch;
    /// To a question.
    QString answer;
};

/// `proposals` with what the agent changed in `turnFolder` as a commit, in place of the changes that waited.
Task<TurnResult> takeChanges(LiveRunPtr live, TurnFolder turnFolder, QList<Proposal> proposals);

/// For a turn that did not finish, also one that was cancelled: stores what it changed with the run.
Task<> keepUnfinishedChanges(LiveRunPtr live, TurnFolder turnFolder);
/// Once a turn has built on them, or a person has discarded the run.
Task<> dropUnfinishedChanges(LiveRunPtr live);

} // namespace proofdeck
