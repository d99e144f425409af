#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restjson.h"

namespace proofdeck::gitea {

namespace {

class GiteaChecks final : public ChecksApi
{
public:
    explicit GiteaChecks(const Backend &backend) : m_api(backend.api) {}

    Task<QList<Check>> list(const RepoRef &repo, const QString &commit) const override
    {
        return readEach(
            m_api.pagedList(repoRoute(repo) + "/commits/"_L1 + commit + "/status"_L1, u"statuses"_s),
            [server = repo.server](const QJsonObject &row) { return readStatus(row, "status"_L1, server); });
    }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<ChecksApi> createChecks(const Backend &backend)
{
    return std::make_unique<GiteaChecks>(backend);
}

} // namespace proofdeck::gitea
