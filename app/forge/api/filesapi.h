#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// A repository's files, and the pictures in its posts.
class FilesApi : public SubjectApi
{
public:
    /// `commit` must be a full id. Fails as `NotFound` when the commit or the file is not there. It is cached.
    virtual Task<QByteArray> file(const RepoRef &repo, const QString &commit, const QString &path) const = 0;
    /// What a picture in Git LFS holds, where `file` gives only its pointer.
    virtual Task<QByteArray> largeFile(const RepoRef &repo, const QString &commit, const QString &path) const = 0;
    /// Fails as `NotFound` when the default branch has no such file.
    virtual Task<QByteArray> defaultBranchFile(const RepoRef &repo, const QString &path) const = 0;
    /// Any web address that a post in `repo` names. The token goes along only to this server.
    virtual Task<QByteArray> image(const RepoRef &repo, const QUrl &url) const = 0;
};

} // namespace proofdeck
