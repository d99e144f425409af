#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "models/checks/joblog.h"

namespace proofdeck {

struct FindingsAtHead
{
    QList<Finding> findings;
    /// Why some are left out.
    std::optional<Error> problem;
};

/// Takes the findings of a job that may have run on a merge with the base to their lines in the head. One whose line
/// there is not known is left out. `log` is null if it could not be read.
QCoro::Task<FindingsAtHead> findingsAtHead(Services services, ForgePtr forge, Topic topic, JobLogPtr log,
                                           QList<Finding> findings);

} // namespace proofdeck
