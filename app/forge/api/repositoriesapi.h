#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// Who works in a repository, and how git reaches it.
class RepositoriesApi : public SubjectApi
{
public:
    /// Of the repositories that the viewer works in. Needs a token.
    virtual Task<QStringList> owners() const = 0;
    /// The logins of those who can be given work there.
    virtual Task<QStringList> collaborators(const RepoRef &repo) const = 0;
    /// False also if the server will not say.
    virtual Task<bool> hasWriteAccess(const RepoRef &repo, const QString &login) const = 0;
    virtual Task<QString> defaultBranch(const RepoRef &repo) const = 0;
    virtual Task<GitRemote> gitRemote(const RepoRef &repo) const = 0;
};

} // namespace proofdeck
