#pragma once

#include "app/git/versionstore.h"

#include <QSet>
#include <QTemporaryDir>

namespace proofdeck {

/// The files of a checkout, as a git sees them that has a copy of its index and of its harmless settings, and nothing
/// else of its repository. So that git can neither change the repository, nor lock it, nor run what it names.
struct WorkingFiles
{
    Clone store;
    CheckoutState state;
    /// Stands in for the repository.
    std::shared_ptr<QTemporaryDir> scratch;

    [[nodiscard]] Git git() const;
};

/// The files at one moment.
struct RecordedVersion
{
    /// The checkout's head, if nothing is uncommitted.
    QString commit;
    /// Without a slash at the end.
    QSet<QString> ignored;
    /// Changed or new files that it does not hold, each with the reason.
    QStringList leftOut;
};

/// `ownFolders` count as ignored, should they lie in the checkout.
[[nodiscard]] Result<WorkingFiles> openWorkingFiles(const Clone &store, const CheckoutState &state,
                                                    const QStringList &ownFolders = {});
/// Stores all that is committed, staged, changed or untracked as one commit.
Task<RecordedVersion> recordVersion(WorkingFiles files);
/// From `commit` to the tracked files. It is much quicker than recording them, but is of no version.
Task<QByteArray> diffTrackedFiles(WorkingFiles files, QString commit);
/// Changes the user's files: all that `patch` names, or none. The index stays as it is.
Task<> applyToWorkingFiles(WorkingFiles files, QByteArray patch);

} // namespace proofdeck
