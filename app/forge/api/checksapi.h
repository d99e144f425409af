#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/discussion.h"

namespace proofdeck {

/// What CI says of a commit.
class ChecksApi : public SubjectApi
{
public:
    virtual Task<QList<Check>> list(const RepoRef &repo, const QString &commit) const = 0;
};

} // namespace proofdeck
