#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "models/checks/joblog.h"
#include "models/checks/runnerpaths.h"
#include "models/diff/snapshot.h"

namespace proofdeck {

inline constexpr qint64 largestJobLog = qint64(512) << 20;

/// What one check has to say.
struct CheckReport
{
    /// Or why there is none.
    Result<JobLogPtr> log;
    /// From its log and its annotations, errors first.
    QList<Finding> findings;
    /// Why some may be missing.
    std::optional<Error> problem;
};

/// Fails as `TooLarge` past `limit` bytes, and then cancels all reads of `forge`.
Task<JobLogPtr> loadJobLog(Services services, ForgePtr forge, Topic topic, Check check, qint64 limit = largestJobLog);

/// The same, with its findings. Those can wait for a fetch of the repository, so `logArrived` gets the log before.
Task<CheckReport> loadCheckReport(Services services, ForgePtr forge, SnapshotPtr snapshot, Check check,
                                  qint64 limit = largestJobLog, std::function<void(const JobLogPtr &)> logArrived = {});

/// The names of those that failed and that also fail on the tip of the base branch.
Task<QStringList> failingOnBase(ForgePtr forge, Topic topic, QList<Check> checks);

/// Gives the checks as they are afterwards.
Task<QList<Check>> rerunCheck(Services services, Topic topic, Check check);

} // namespace proofdeck
