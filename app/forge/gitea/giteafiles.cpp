#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restfiles.h"

namespace proofdeck::gitea {

std::unique_ptr<FilesApi> createFiles(const Backend &backend)
{
    return std::make_unique<RestFiles>(backend.api, RawFileRoute{u"raw"_s});
}

} // namespace proofdeck::gitea
