#pragma once

#include "app/forge/api/subjectapi.h"
#include "app/forge/http/httpmessage.h"
#include "models/domain/discussion.h"
#include "models/domain/finding.h"

namespace proofdeck {

/// What CI says of a commit.
class ChecksApi : public SubjectApi
{
public:
    virtual Task<QList<Check>> list(const RepoRef &repo, const QString &commit) const = 0;
    /// Only for a `Check::isJob`. Streams what the job has written so far, once it is sure that this is the job of that
    /// check on that commit. Fails as `NotFound`, with the reason, if the server gives no log.
    virtual Task<> log(const RepoRef &repo, const QString &commit, const Check &check, ByteSink sink) const = 0;
    /// Makes no request for a check that has none.
    virtual Task<QList<Finding>> annotations(const RepoRef &repo, const Check &check) const = 0;
    /// Fails, with the reason, without `Capabilities::rerunsJobs`.
    virtual Task<> rerun(const RepoRef &repo, const Check &check) const = 0;
};

} // namespace proofdeck
