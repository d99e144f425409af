#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restfiles.h"

namespace proofdeck::gitea {

namespace {

class GiteaFiles final : public RestFiles
{
public:
    explicit GiteaFiles(const Backend &backend) : RestFiles(backend.api, {u"raw"_s}) {}

    Task<QByteArray> largeFile(const RepoRef &repo, const QString &commit, const QString &path) const override
    {
        return fetchPicture(
            api(), api().url(repoRoute(repo) + "/media/"_L1 + encodedPath(path) + "?ref="_L1 + encodedValue(commit)));
    }
};

} // namespace

std::unique_ptr<FilesApi> createFiles(const Backend &backend)
{
    return std::make_unique<GiteaFiles>(backend);
}

} // namespace proofdeck::gitea
